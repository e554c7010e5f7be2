# MLE: used more than 64 MiB
print(len([b"x" * (size + 2**20) for size in range(512)]))
