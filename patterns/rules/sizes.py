"""What a size costs in Chi, for places and for groups."""

from dataclasses import dataclass

from patterns.rules.names import Vast


@dataclass(frozen=True, slots=True)
class Size:
    chi: int
    most_members: Vast | None
    """Null where the members are past counting."""
    place: str
    """Places of this size. Empty for a size that only groups have."""


SIZES = (
    Size(0, 1, "a point, or one small individual"),
    Size(1, 2, "one person's volume"),
    Size(2, 4, "wardrobe"),
    Size(3, 6, "car"),
    Size(4, 9, "corridor"),
    Size(5, 13, "room, van"),
    Size(6, 21, "big room, helicopter"),
    Size(7, 39, "two rooms, bus"),
    Size(8, 54, "one storey, yacht"),
    Size(9, 63, "storey of a big building, small jet"),
    Size(10, 74, "half a building, metro train"),
    Size(11, 84, "most of a building, train"),
    Size(12, 99, "townhouse, airliner"),
    Size(13, 150, "farmhouse, cargo ship"),
    Size(14, 249, "museum, ferry"),
    Size(15, 374, "office block, liner"),
    Size(16, 499, "skyscraper, corvette"),
    Size(17, 599, "mall, frigate"),
    Size(18, 699, "stadium, destroyer"),
    Size(19, 799, "building complex, cruiser"),
    Size(20, 899, "giant skyscraper, battleship"),
    Size(21, 999, "street, field"),
    Size(22, 1_199, "hangar"),
    Size(23, 1_399, "big factory"),
    Size(24, 1_599, "park, supertanker"),
    Size(25, 1_799, "factory complex, carrier"),
    Size(26, 1_999, "city block, village"),
    Size(27, 2_249, "big village, airport"),
    Size(28, 2_499, "small town, docks"),
    Size(29, 2_749, "several blocks, woods, space station"),
    Size(30, 2_999, "town, small valley"),
    Size(31, 3_499, "city district, market town"),
    Size(32, 3_999, "big town, hill"),
    Size(33, 4_499, "big hill, bay"),
    Size(34, 4_999, "county town"),
    Size(35, 5_499, "small city, gorge"),
    Size(36, 5_999, "small city, lake"),
    Size(37, 6_499, "marsh, moor"),
    Size(38, 6_999, "meadowland, woodland"),
    Size(39, 7_499, "river valley"),
    Size(40, 7_999, "urban sprawl, conifer forest"),
    Size(41, 8_499, "motorway, coastline"),
    Size(42, 8_999, "mid-sized city"),
    Size(43, 9_499, "river delta"),
    Size(44, 9_999, "mountain, small metropolis"),
    Size(45, 14_999, "big city, forest"),
    Size(46, 19_999, ""),
    Size(47, 24_999, ""),
    Size(48, 29_999, ""),
    Size(49, 34_999, ""),
    Size(50, 44_999, ""),
    Size(51, 49_999, "city-state"),
    Size(59, 149_999, "constituency, rural parish"),
    Size(64, 219_999, "rural county"),
    Size(66, 299_999, "conurbation, county"),
    Size(74, 500_000, "small geographic region"),
    Size(78, 750_000, ""),
    Size(83, 1_000_000, "mountain range, archipelago"),
    Size(90, 1_999_999, "jungle, small country"),
    Size(92, 2_999_999, "principality"),
    Size(101, 4_999_999, "small nation"),
    Size(111, 49_999_999, "kingdom, megacity"),
    Size(121, 100_000_000, "big island nation"),
    Size(131, 999_999_999, "big nation"),
    Size(142, 5 * 10**9 - 1, "continent, small moon"),
    Size(153, 2 * 10**10 - 1, "small planet"),
    Size(165, 10**11, "big planet"),
    Size(177, 10**12 - 1, "ringworld, moon system"),
    Size(190, 10**15 - 1, "solar system"),
    Size(203, None, "several star systems"),
    Size(216, None, "interstellar empire"),
    Size(230, None, "galaxy"),
    Size(244, None, "galaxy cluster"),
    Size(259, None, "the visible universe"),
    Size(274, None, "a whole universe"),
    Size(289, None, "a local multiverse"),
    Size(305, None, "a local omniverse"),
    Size(321, None, "the omniverse"),
)
LARGEST_SIZE = SIZES[-1].chi


def group_size(members: int) -> Size:
    return next(size for size in SIZES if size.most_members is None or members <= size.most_members)


def size_within(chi: int) -> Size:
    """The largest size that this much Chi pays for."""
    return next(size for size in reversed(SIZES) if size.chi <= chi)
