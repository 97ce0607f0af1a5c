def squeeze(text):
    return "".join(c for i, c in enumerate(text) if i == 0 or c != text[i - 1])


if __name__ == "__main__":
    print(squeeze("balloon"))
