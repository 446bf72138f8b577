// Bot API messages as DOM. Text only ever becomes text nodes.

const TAGS = { bold: "b", italic: "i", underline: "u", strikethrough: "s", code: "code", text_mention: "mark", mention: "mark" };
const TAPPABLE = /(https:\/\/t\.me\/\S+|(?<![\w/])\/[a-z_]+(?:@\w+)?)/;
export const hourOf = new Intl.DateTimeFormat("fa", { hour: "2-digit", minute: "2-digit", timeZone: "Asia/Tehran" });

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

export function renderMessage(message, viewer, inGroup, actions) {
  if (!("text" in message || "photo" in message)) {
    return element("div", "service", `${message.from.first_name} ربات رو به گروه اضافه کرد`);
  }
  const mine = message.from.id === viewer;
  const bubble = element("div", "bubble");
  if (inGroup && !mine) bubble.append(element("div", `sender colour${message.from.id % 5}`, message.from.first_name));
  if (message.via_bot) bubble.append(element("div", "via", `via @${message.via_bot.username}`));
  if (message.reply_to_message) bubble.append(element("div", "quote", gistOf(message.reply_to_message)));
  if (message.photo) {
    const image = element("img");
    image.alt = "";
    image.src = `/photos/${message.photo.at(-1).file_id}`;
    bubble.append(image);
  }
  bubble.append(
    ...renderLines(message.text ?? message.caption, message.entities ?? message.caption_entities ?? [], actions),
    renderFooter(message, actions),
  );
  const rows = (message.reply_markup?.inline_keyboard ?? []).map((row) =>
    element("div", "row", ...row.map((button) => renderButton(button, message, actions))),
  );
  const article = element("article", "", bubble, ...rows);
  article.classList.toggle("mine", mine);
  article.classList.toggle("ephemeral", "ephemeral_message_id" in message);
  return article;
}

export function gistOf(message) {
  return `${message.from.first_name}: ${(message.text ?? message.caption ?? "").split("\n")[0]}`;
}

function renderFooter(message, actions) {
  const tool = (name, label, act) => Object.assign(element("button", name, label), { onclick: () => act(message) });
  const note = "ephemeral_message_id" in message ? "👁 فقط تو می‌بینی" : message.keptFromBot ? "به ربات نرسید" : "";
  return element(
    "footer",
    "",
    tool("reply", "↩ جواب", actions.startReply),
    actions.mayRemove(message) ? tool("remove", "پاک کن", actions.remove) : "",
    element("small", "", note),
    element("time", "", hourOf.format(message.date * 1000)),
  );
}

// Each line takes its own direction from its first strong letter, as in Telegram's apps.
function renderLines(text, entities, actions) {
  let start = 0;
  return text.split("\n").map((line) => {
    const end = start + line.length;
    const edges = entities.flatMap((e) => [e.offset, e.offset + e.length]).filter((at) => start < at && at < end);
    const cuts = [...new Set([start, ...edges, end])].sort((a, b) => a - b);
    const node = element("p");
    node.dir = "auto";
    cuts.slice(1).forEach((to, index) => {
      const from = cuts[index];
      const covering = entities.filter((e) => e.offset <= from && to <= e.offset + e.length && e.type in TAGS);
      const plain = element("span", "", ...withLinks(text.slice(from, to), actions));
      node.append(covering.reduce((inner, entity) => element(TAGS[entity.type], "", inner), plain));
    });
    start = end + 1;
    return node;
  });
}

function withLinks(text, actions) {
  return text.split(TAPPABLE).map((part, index) => {
    if (index % 2 === 0) return part;
    const link = element("a", "", part);
    link.dir = "ltr";
    link.onclick = () => (part.startsWith("/") ? actions.write(part) : actions.open(part));
    return link;
  });
}

function renderButton(button, message, actions) {
  const node = element("button", button.url ? "link" : "", button.text);
  node.dir = "auto";
  if (button.style) node.classList.add(button.style);
  node.onclick = async () => {
    if ("switch_inline_query_current_chat" in button || "switch_inline_query" in button) return actions.startInline();
    node.classList.add("busy");
    await (button.url ? actions.open(button.url) : actions.tap(message, button.callback_data));
    node.classList.remove("busy");
  };
  return node;
}
