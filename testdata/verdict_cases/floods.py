# OLE: printed more than 8 MiB
for _ in range(10**6):
    print("flood" * 100)
