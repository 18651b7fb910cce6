/**
 * Waits longer after each failure.
 */
function backoff(attempt) {
  const base = 100;
  return base * 3 ** attempt;
}
