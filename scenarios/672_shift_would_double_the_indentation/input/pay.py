def pay(bill):
    check(bill)
    total = bill.sum()
    return total
