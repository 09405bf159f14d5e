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
    function (/** @type {any} */ event) {
      if (event.target.type === "module" || event.target.rel === "stylesheet") reloadOnceTheHostAnswers();
    },
    true
  );

  // The notice is English until its labels arrive.
  function show(notice) {
    notice.removeAttribute("hidden");
    var request = new XMLHttpRequest();
    request.open("GET", "/api/labels?lang=" + encodeURIComponent(navigator.language));
    request.onload = function () {
      var reply = JSON.parse(request.responseText);
      notice.lang = reply.language;
      [].forEach.call(notice.querySelectorAll("[data-label]"), function (part) {
        part.textContent = reply.labels[part.getAttribute("data-label")];
      });
    };
    request.send();
  }

  document.addEventListener("DOMContentLoaded", function () {
    var notice = document.getElementById("too-old");
    if (!newEnough) return show(notice);
    notice.remove();
    var app = document.createElement("script");
    app.type = "module";
    app.src = "/static/app.js";
    document.head.appendChild(app);
  });
})();
