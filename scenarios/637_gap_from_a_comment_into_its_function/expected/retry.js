/**
 * Waits longer after each failure.
 */
function backoff(attempt) {
  const base = 250;
  return base * 2 ** attempt;
}
