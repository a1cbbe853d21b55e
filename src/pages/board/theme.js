// Runs before the page is first painted, so that it never flashes in the other theme.

try {
  const { theme } = JSON.parse(localStorage.getItem("ninefold.settings") ?? "{}");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Without storage, the system's theme holds.
}
