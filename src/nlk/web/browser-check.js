// Tells a browser that is too old for the client so. This is a classic script in the syntax of
// 2009, with its own texts, because such a browser may not even parse the modules.

(function () {
  // Between them, these came with Safari 15.4, Chrome 98 and Firefox 98.
  var needed = [window.HTMLDialogElement, window.structuredClone, Object.hasOwn, [].at];
  if (needed.every(Boolean)) return;

  var oldest = "Safari 15.4 (iOS 15.4), Chrome 99, Firefox 98";
  /** @type {Record<string, string>} */
  var texts = {
    en: "This browser is too old for NLK. Update it, or use one of these or a later version: ",
    hu: "Ez a böngésző túl régi az NLK-hoz. Frissítsd, vagy használd ezek egyikét, illetve újabb változatát: ",
    ja: "このブラウザーは古いため、NLKを利用できません。更新するか、次のバージョン以降をお使いください：",
  };
  var main = document.createElement("main");
  main.id = "too-old";
  main.className = "notice";
  for (var language in texts) {
    var line = main.appendChild(document.createElement("p"));
    line.lang = language;
    line.textContent = texts[language] + oldest;
  }
  document.body.appendChild(main);
})();
