/*
 * Adds up all the weights.
 */
long total(int *weights);
