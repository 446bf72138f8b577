// One chat on the page: its title, messages, command menu and input.

import { element, renderMessage } from "./messages.js";

export class Pane {
  #drawn = new Map();
  #view = "";

  constructor(root, actions) {
    root.append(document.getElementById("pane").content.cloneNode(true));
    this.find = (selector) => root.querySelector(selector);
    this.actions = actions;
    const input = this.find("input");
    const menu = this.find(".menu");
    this.find("form").onsubmit = async (event) => {
      event.preventDefault();
      const text = input.value;
      input.value = "";
      if (text.trim() && !(await actions.write(text))) input.value = text;
    };
    this.find(".commands").onclick = () => (menu.hidden = !menu.hidden);
    this.find(".start").onclick = () => actions.write("/start");
  }

  draw({ viewer, title, subtitle, inGroup, messages, commands, intro }) {
    this.find(".avatar").textContent = title[0];
    this.find(".title b").textContent = title;
    this.find(".title small").textContent = subtitle;
    this.find(".start").hidden = !intro;
    this.find("form").hidden = Boolean(intro);
    this.#drawMenu(commands);

    const list = this.find(".messages");
    const view = `${viewer}/${Boolean(intro)}`;
    if (view !== this.#view) {
      this.#view = view;
      this.#drawn.clear();
      list.replaceChildren();
    }
    if (intro) return list.replaceChildren(element("div", "intro", intro));

    // The list is a reversed column, so the browser keeps it at the newest message by itself.
    for (const message of messages) {
      const source = JSON.stringify(message);
      const old = this.#drawn.get(message.message_id);
      if (old?.source === source) continue;
      const node = renderMessage(message, viewer, inGroup, this.actions);
      if (old) old.node.replaceWith(node);
      else list.prepend(node);
      if (!old) list.scrollTop = 0;
      this.#drawn.set(message.message_id, { source, node });
    }
  }

  #drawMenu(commands = []) {
    const menu = this.find(".menu");
    if (menu.dataset.source === JSON.stringify(commands)) return;
    menu.dataset.source = JSON.stringify(commands);
    menu.replaceChildren(
      ...commands.map(({ command, description }) => {
        const item = element("button", "", description, element("bdo", "", `/${command}`));
        item.lastChild.dir = "ltr";
        item.onclick = () => {
          menu.hidden = true;
          this.actions.write(`/${command}`);
        };
        return item;
      }),
    );
  }
}
