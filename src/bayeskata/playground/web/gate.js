// The first script of a page, in the JavaScript that any browser reads: it loads the page's own
// script, or says why that cannot run here.
(function () {
  var app = document.getElementById("app");
  var oldest = JSON.parse(app.getAttribute("data-oldest"));

  function show(id) {
    document.getElementById(id).hidden = false;
  }

  function older(name) {
    var version = new RegExp(name + "/(\\d+)").exec(navigator.userAgent);
    return version && Number(version[1]) < Number(oldest[name]);
  }

  // Safari's version is not always written, but DecompressionStream came with the one we need.
  var lacking = !window.DecompressionStream || !window.WebAssembly || !window.Worker;
  if (location.protocol === "file:") return show("from-a-folder");
  if (lacking || older("Chrome") || older("Firefox")) return show("too-old");

  show("loading");
  var script = document.createElement("script");
  script.src = app.getAttribute("data-script");
  script.onerror = function () {
    show("unloaded");
  };
  document.head.appendChild(script);
})();
