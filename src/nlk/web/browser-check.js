// Tells a browser that is too old for the client so. This is a classic script in the syntax of
// 2009, with its own texts, because such a browser may not even parse the modules.

(function () {
  // The newest things that the client needs: <dialog>, and the built-ins of ES2022.
  if (window.HTMLDialogElement && "at" in [] && "hasOwn" in Object) return;

  var lines = [
    ["en", "This browser is too old for NLK. Update it to one of the versions below, or later."],
    ["hu", "Ez a böngésző túl régi az NLK-hoz. Frissítsd legalább az alábbi verziók egyikére."],
    [
      "ja",
      "このブラウザーは古いため、NLKを利用できません。下記のバージョン以降に更新してください。",
    ],
    ["", "Safari 15.4 · Chrome 99 · Firefox 98"],
  ];
  var main = document.body.appendChild(document.createElement("main"));
  main.id = "too-old";
  main.className = "notice";
  lines.forEach(function (line) {
    var paragraph = main.appendChild(document.createElement("p"));
    paragraph.lang = line[0];
    paragraph.textContent = line[1];
  });
})();
