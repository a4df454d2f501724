// Speaks where the client's modules cannot: in a browser that is too old for them, or when they did
// not arrive. It is a classic script in the syntax of 2009, with its own texts.

(function () {
  // The newest things that the client needs: <dialog>, and the built-ins of ES2022.
  if (window.HTMLDialogElement && "at" in [] && "hasOwn" in Object) {
    // An element's error does not bubble, but can be caught on its way down.
    return document.addEventListener("error", tryAgain, true);
  }

  say("too-old", [
    ["en", "This browser is too old for NLK. Update it to one of the versions below, or later."],
    ["hu", "Ez a böngésző túl régi az NLK-hoz. Frissítsd legalább az alábbi verziók egyikére."],
    [
      "ja",
      "このブラウザーは古いため、NLKを利用できません。下記のバージョン以降に更新してください。",
    ],
    ["", "Safari 15.4 · Chrome 99 · Firefox 98"],
  ]);

  /** @param {Event} event */
  function tryAgain(event) {
    if (!(event.target instanceof HTMLScriptElement)) return;
    say("not-loaded", [
      ["en", "NLK did not load. Trying again…"],
      ["hu", "Az NLK nem töltődött be. Újrapróbáljuk…"],
      ["ja", "NLKを読み込めませんでした。再試行しています…"],
    ]);
    setTimeout(function () {
      location.reload();
    }, 3000);
  }

  /**
   * @param {string} id
   * @param {string[][]} lines Each a language and a text.
   */
  function say(id, lines) {
    var main = document.body.appendChild(document.createElement("main"));
    main.id = id;
    main.className = "notice";
    lines.forEach(function (line) {
      var paragraph = main.appendChild(document.createElement("p"));
      paragraph.lang = line[0];
      paragraph.textContent = line[1];
    });
  }
})();
