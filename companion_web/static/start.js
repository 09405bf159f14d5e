// Starts the page, or tells an old browser why it cannot. This file keeps to ES5, which any of them can read.

(function () {
  var RETRY_MS = 1000;

  // These are the newest features that the pages cannot do without: <dialog> came with iOS 15.4, and
  // aspect-ratio with Chrome 88. A browser that has both also reads modules and all of their syntax.
  var newEnough = window.HTMLDialogElement && window.CSS && CSS.supports("aspect-ratio", "1");

  // A browser never asks again for a module that failed to arrive, so the page must load afresh. It waits for
  // the host first, because the browser's own error page would never come back.
  var waiting = false;
  function reloadOnceTheHostAnswers() {
    if (waiting || !newEnough) return;
    waiting = true;
    setTimeout(function ask() {
      fetch("/", { cache: "no-store" }).then(
        function () {
          location.reload();
        },
        function () {
          setTimeout(ask, RETRY_MS);
        }
      );
    }, RETRY_MS);
  }
  addEventListener("importfailed", reloadOnceTheHostAnswers);
  addEventListener(
    "error",
    function (event) {
      if (event.target.type === "module" || event.target.rel === "stylesheet") reloadOnceTheHostAnswers();
    },
    true
  );

  document.addEventListener("DOMContentLoaded", function () {
    var notice = document.getElementById("too-old");
    if (!newEnough) return notice.removeAttribute("hidden");
    notice.remove();
    var app = document.createElement("script");
    app.type = "module";
    app.src = "/static/app.js";
    document.head.appendChild(app);
  });
})();
