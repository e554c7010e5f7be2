# RTE: uncaught IndexError
import threading

threading.Thread(target=lambda: print("abc"[7])).start()
