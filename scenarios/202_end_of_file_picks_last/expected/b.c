}
x
}
// end
