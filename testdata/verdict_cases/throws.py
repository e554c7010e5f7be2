# RTE: uncaught ZeroDivisionError
print(1 // len(""))
