"""The order of the story as a plain list. It knows nothing of the product's slots."""


class Order:
    def __init__(self):
        self.spots = []
        """Each is (entry, the entry that made the spot). (7, None) is where entry 7 was typed."""
        self.spot_of = {}
        """A spot stays in the list when it is left, or was never taken, so a number still has its cut."""
        self.inserted_after = {}
        self.given = {}
        """The `as_of` with which an entry made its spots."""
        self.head = 0

    def entries(self):
        return [spot[0] for spot in self.spots if self._is_taken(spot)]

    def is_late(self, entry):
        return self.spot_of[entry][1] is not None

    def record(self, index=None, *, stands=True):
        """Takes the next number. Without an `index` its entry stands at the end, if it stands anywhere."""
        self.head += 1
        self.spots.append((self.head, None))
        if index is not None:
            self.put([self.head], index)
        elif stands:
            self.spot_of[self.head] = self.head, None
        return self.head

    def put(self, entries, index):
        """Returns the spots that they leave."""
        left = {entry: self.spot_of[entry] for entry in entries if entry in self.spot_of}
        self.spots[index:index] = spots = [(entry, self.head) for entry in entries]
        self.spot_of |= dict(zip(entries, spots, strict=True))
        return left

    # Gaps, as indexes of `spots`

    def after(self, entry):
        return self.spots.index(self.spot_of[entry]) + 1

    def before(self, entry):
        index = self.after(entry) - 1
        while index and not self._is_taken(self.spots[index - 1]):
            index -= 1
        return index

    def after_number(self, number):
        return None if number == self.head else self.spots.index((number + 1, None))

    def in_turn(self, closing, point):
        """Entries given one point keep the order typed, even when one of them closes that point itself."""
        first = self.spot_of[closing][1]
        if self.given.get(first) != point:
            return self.before(closing)
        for entry in self.following(self.after(closing)):
            maker = self.spot_of[entry][1]
            if maker is None or maker < first or self.given.get(maker) not in (None, point):
                return self.before(entry)
        return None

    def beside(self, entry, side):
        if side == "before":
            return self.before(entry)
        last = entry
        for later in self.following(self.after(entry)):
            if self.inserted_after.get(later) != entry:
                break
            last = later
        return self.after(last)

    def following(self, index):
        return [spot[0] for spot in self.spots[index:] if self._is_taken(spot)]

    def typed_between(self, start, end):
        return any(maker is None for _entry, maker in self.spots[start:end])

    def _is_taken(self, spot):
        return self.spot_of.get(spot[0]) == spot
