fire
