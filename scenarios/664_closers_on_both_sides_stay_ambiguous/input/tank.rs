fn fill(tank: &mut Tank) {
    while tank.is_low() {
        pump();
    }
}

fn drain(tank: &mut Tank) {
    while tank.is_high() {
        leak();
    }
}
