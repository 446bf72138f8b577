// The page: whose phone is being shown, and talking to the emulator.

import { element, hourOf } from "./messages.js";
import { Pane } from "./pane.js";

const $ = (selector) => document.querySelector(selector);
const dayOf = new Intl.DateTimeFormat("fa", { weekday: "short", timeZone: "Asia/Tehran" });
const seen = new Map();
let state, viewer, toastTimer;

async function post(path, body) {
  try {
    const response = await fetch(`/api/${path}`, { method: "POST", body: JSON.stringify({ user: viewer, ...body }) });
    if (response.ok) return await response.json();
    toast(await response.text());
  } catch {
    toast("ارتباط با زمین تمرین قطع شده.");
  }
  return null;
}

function toast(text) {
  Object.assign($("#toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("#toast").hidden = true), 3000);
}

function showPane(name) {
  document.body.dataset.pane = name;
  draw();
}

async function open(url) {
  if (url.startsWith("https://t.me/share/")) {
    const shared = new URL(url).searchParams;
    await post("write", { chat: state.group.id, text: [shared.get("url"), shared.get("text")].join("\n") });
    showPane("group");
  } else if ((await post("open", { url }))?.opened) {
    showPane("private");
  } else {
    toast("ربات همین الان هم توی گروهه.");
    showPane("group");
  }
}

function actionsIn(chatId) {
  const at = (message) => ({ chat: chatId(), message: message?.message_id, ephemeral: message?.ephemeral_message_id });
  return {
    open,
    write: (text, replyTo) => post("write", { ...at(replyTo), text }),
    botName: () => `@${state.bot.username}`,
    inline: (result) => post("inline", { chat: chatId(), result }),
    remove: (message) => post("delete", at(message)),
    mayRemove: (message) =>
      !message.message_id || [chatId(), message.from.id].includes(viewer) || state.members[viewer] === "creator",
    async tap(message, data) {
      const answer = await post("tap", { ...at(message), data });
      if (answer?.url) return open(answer.url);
      if (!answer?.text) return;
      if (!answer.show_alert) return toast(answer.text);
      $("#alert p").textContent = answer.text;
      $("#alert").showModal();
    },
  };
}

const panes = {
  group: new Pane($("#group"), actionsIn(() => state.group.id)),
  private: new Pane($("#private"), actionsIn(() => viewer)),
  elsewhere: new Pane($("#elsewhere"), actionsIn(() => state.elsewhere.id)),
};

function unread(chatId, isOnScreen) {
  const messages = state.messages[chatId];
  if (isOnScreen || !seen.has(chatId)) seen.set(chatId, messages.at(-1)?.message_id ?? 0);
  const count = messages.filter((message) => message.message_id > seen.get(chatId)).length;
  return count ? count.toLocaleString("fa") : "";
}

// The group as this viewer sees it: ordinary messages, and their own ephemeral ones among them.
function groupMessages() {
  const own = state.ephemeral.filter(({ member }) => member === viewer);
  const placed = [
    ...state.messages[state.group.id].map((message) => ({ after: message.message_id, message })),
    ...own,
  ];
  return placed
    .sort((a, b) => a.after - b.after)
    .map(({ message }) => ({ ...message, keptFromBot: state.keptFromBot.includes(message.message_id) }));
}

function draw() {
  const me = state.people.find((person) => person.id === viewer);
  panes.group.draw({
    viewer,
    inGroup: true,
    title: state.group.title,
    subtitle: `${(state.people.length + 1).toLocaleString("fa")} عضو`,
    messages: groupMessages(),
    commandSuffix: `@${state.bot.username}`,
    commands: state.commands[state.group.id] ?? state.commands.all_group_chats,
  });
  panes.private.draw({
    viewer,
    title: state.bot.first_name,
    subtitle: `چت خصوصی ${me.name} با ربات`,
    messages: state.messages[viewer],
    commands: state.commands[viewer] ?? state.commands.all_private_chats,
    intro: me.started ? "" : state.bot.description || "…",
  });
  panes.elsewhere.draw({
    viewer,
    inGroup: true,
    title: state.elsewhere.title,
    subtitle: "برای دعوت به بازی، @ رو بزن",
    messages: state.messages[state.elsewhere.id],
  });

  const isShown = (id) => $(id).offsetParent !== null;
  $("#tabs [data-pane=group] .badge").textContent = unread(state.group.id, isShown("#group"));
  $("#tabs [data-pane=private] .badge").textContent = unread(viewer, isShown("#private"));
  $("#tabs [data-pane=elsewhere] .badge").textContent = unread(state.elsewhere.id, isShown("#elsewhere"));
  state.people.forEach(({ id }, index) => {
    const button = $("#people").children[index];
    button.ariaPressed = id === viewer;
    button.lastChild.textContent = unread(id, false);
  });
  $("#clock").textContent = `${dayOf.format(state.now * 1000)} ${hourOf.format(state.now * 1000)}`;
  $("#tip").hidden = state.people.filter((person) => person.started).length > 1;
  $("#not-kept").hidden = state.keepsGames;
}

function seatPeople() {
  viewer = state.people[0].id;
  for (const { id, name, username } of state.people) {
    const button = element("button", "", name, element("span", "badge"));
    button.title = username && `@${username}`;
    button.onclick = () => {
      viewer = id;
      draw();
    };
    $("#people").append(button);
  }
}

for (const tab of document.querySelectorAll("#tabs button")) tab.onclick = () => showPane(tab.dataset.pane);
for (const button of document.querySelectorAll("[data-jump]")) {
  button.onclick = () => post("jump", { seconds: Number(button.dataset.jump) });
}

for (;;) {
  try {
    state = await (await fetch(`/api/state?version=${state?.version}`)).json();
    $("#offline").hidden = true;
  } catch {
    $("#offline").hidden = false;
    await new Promise((resume) => setTimeout(resume, 1000));
    continue;
  }
  if (!viewer) seatPeople();
  draw();
}
