# MLE: MemoryError
print(len([0] * 10**12))
