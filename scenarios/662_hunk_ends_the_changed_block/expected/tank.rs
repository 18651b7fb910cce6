fn fill(tank: &mut Tank) {
    while tank.is_low() {
        pump_slowly();
    }
}

fn pump_slowly() {}

fn drain(tank: &mut Tank) {
    while tank.is_high() {
        leak();
    }
}
