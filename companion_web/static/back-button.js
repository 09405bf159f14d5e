// While any sheet is open, the history has one extra entry, so that Back closes the sheet and not the party.

const closers = [];
let ownPops = 0;

function matchHistory() {
  const hasEntry = history.state === "sheet";
  if (ownPops > 0) return;
  if (closers.length > 0 && !hasEntry) history.pushState("sheet", "");
  if (closers.length === 0 && hasEntry) {
    ownPops++;
    history.back();
  }
}

if (history.state === "sheet") history.replaceState(null, ""); // The page was reloaded with a sheet open.
addEventListener("popstate", () => {
  if (ownPops > 0) ownPops--;
  else closers.pop()?.();
  matchHistory();
});

// Returns the function to call once the sheet has gone.
export function closeOnBack(close) {
  closers.push(close);
  matchHistory();
  return () => {
    if (closers.includes(close)) closers.splice(closers.indexOf(close), 1);
    setTimeout(matchHistory, 50); // One sheet often gives way to another.
  };
}
