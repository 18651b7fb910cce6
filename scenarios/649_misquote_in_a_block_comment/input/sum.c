/*
 * Adds up all the weights.
 */
int total(int *weights);
