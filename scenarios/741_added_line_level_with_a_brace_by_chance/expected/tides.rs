mod tides {
    enum Phase {
        Rising,
        Falling,
    }
}
