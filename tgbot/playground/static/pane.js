// One chat on the page: its title, messages, command menu and input.

import { element, gistOf, renderMessage } from "./messages.js";

export class Pane {
  #drawn = new Map();
  #view = "";
  #replyTo = null;

  constructor(root, actions) {
    root.append(document.getElementById("pane").content.cloneNode(true));
    this.find = (selector) => root.querySelector(selector);
    this.actions = { ...actions, startReply: (message) => this.#reply(message), startInline: () => this.#typeBotName() };
    const input = this.find("input");
    const menu = this.find(".menu");
    this.find("form").onsubmit = async (event) => {
      event.preventDefault();
      const text = input.value;
      input.value = "";
      if (!text.trim()) return;
      const replyTo = this.#replyTo;
      this.#reply(null);
      this.#offerResults();
      if (!(await actions.write(text, replyTo))) input.value = text;
    };
    input.oninput = () => this.#offerResults();
    this.find(".at").onclick = () => this.#typeBotName();
    this.find(".replying button").onclick = () => this.#reply(null);
    this.find(".commands").onclick = () => (menu.hidden = !menu.hidden);
    this.find(".start").onclick = () => actions.write("/start");
  }

  draw({ viewer, title, subtitle, inGroup, messages, commands, commandSuffix = "", intro }) {
    this.find(".avatar").textContent = title[0];
    this.find(".title b").textContent = title;
    this.find(".title small").textContent = subtitle;
    this.find(".start").hidden = !intro;
    this.find("form").hidden = Boolean(intro);
    this.#drawMenu(commands, commandSuffix);

    const list = this.find(".messages");
    const view = `${viewer}/${Boolean(intro)}`;
    if (view !== this.#view) {
      this.#view = view;
      this.#drawn.clear();
      this.#reply(null);
      this.find(".results").hidden = true;
      list.replaceChildren();
    }
    if (intro) return list.replaceChildren(element("div", "intro", intro));

    // The list is a reversed column, so the browser keeps it at the newest message by itself.
    const before = this.#drawn;
    this.#drawn = new Map();
    let above = null;
    for (const message of messages) {
      const key = message.message_id || `ephemeral ${message.ephemeral_message_id} ${message.date}`;
      const source = JSON.stringify(message);
      const old = before.get(key);
      before.delete(key);
      const node = old?.source === source ? old.node : renderMessage(message, viewer, inGroup, this.actions);
      if (old && old.node !== node) old.node.replaceWith(node);
      if (!old || (above && node.compareDocumentPosition(above) & Node.DOCUMENT_POSITION_PRECEDING)) {
        list.insertBefore(node, above);
        list.scrollTop = 0;
      }
      this.#drawn.set(key, { source, node });
      above = node;
    }
    for (const { node } of before.values()) node.remove();
  }

  #reply(message) {
    this.#replyTo = message;
    this.find(".replying").hidden = !message;
    if (!message) return;
    this.find(".replying span").textContent = `↩ ${gistOf(message)}`;
    this.find("input").focus();
  }

  #typeBotName() {
    this.find("input").value = `${this.actions.botName()} `;
    this.#offerResults();
  }

  // Inline mode: the bot's name and a space bring up its results.
  async #offerResults() {
    const input = this.find("input");
    const list = this.find(".results");
    const isAsking = () => input.value.toLowerCase().startsWith(`${this.actions.botName().toLowerCase()} `);
    const answer = isAsking() && (await this.actions.inline());
    list.hidden = !(answer && isAsking());
    if (list.hidden) return;
    const choice = (act, ...content) =>
      Object.assign(element("button", "", ...content), {
        onclick() {
          list.hidden = true;
          input.value = "";
          act();
        },
      });
    const link = `https://t.me/${this.actions.botName().slice(1)}?start=${answer.button?.start_parameter}`;
    list.replaceChildren(
      answer.button ? choice(() => this.actions.open(link), element("a", "", answer.button.text)) : "",
      ...answer.results.map(({ id, title, description }) =>
        choice(() => this.actions.inline(id), element("b", "", title), element("small", "", description)),
      ),
    );
  }

  #drawMenu(commands = [], suffix) {
    const menu = this.find(".menu");
    if (menu.dataset.source === JSON.stringify(commands)) return;
    menu.dataset.source = JSON.stringify(commands);
    menu.replaceChildren(
      ...commands.map(({ command, description }) => {
        const item = element("button", "", description, element("bdo", "", `/${command}`));
        item.lastChild.dir = "ltr";
        item.onclick = () => {
          menu.hidden = true;
          this.actions.write(`/${command}${suffix}`);
        };
        return item;
      }),
    );
  }
}
