total = add(first,
            second,
            extra,
            third)
show(total)
