"""The demo shop's sixty products."""

from dataclasses import dataclass, replace
from decimal import Decimal

from resources.materials.ceramic import Concrete, Encaustic, Glazed, Speckled, petals, quatrefoil, star
from resources.materials.design import Design, Recipe
from resources.materials.granite import Granite
from resources.materials.marble import Marble, Veins
from resources.materials.parquet import Parquet, basket, chevron, herringbone, strip
from resources.materials.terrazzo import Terrazzo

SMALL, SQUARE, OBLONG, SLAB = (400, 400), (600, 600), (300, 600), (600, 1200)


@dataclass(frozen=True)
class Variety:
    """What sets a design apart from the others of its material."""

    name: str
    finish: str
    size_mm: tuple[int, int]
    price: str
    look: Recipe
    print_name: str = ""


# The prints that are sold in more than one colour.
RIVER = Marble(
    ("#d4d3d0", "#ecebe7", "#f5f4f0"), "#6d6e72", "#a3937a", Veins(2, 0.03, 14, 4, halo=0.8), Veins(5, 0.002, 30, 2)
)
PIAZZA = Terrazzo("#e9e3d8", ("#c9764f", "#d9b08f", "#8d8a82", "#3d4644", "#f6f2ea"), 0.06, 0.6, 0.3)
MANOR = Parquet(("#7d5530", "#b98c58", "#dbb886"), herringbone, 9, 5)
FOUNDRY = Concrete(("#77787a", "#9c9c9a", "#bfbeba"), trowelling=0.14)

# A table reads better than the one argument a line that the formatter would make of it.
# fmt: off
GRANITES = (
    Variety("Rose Quarry", "Polished", SQUARE, "64.00", Granite(
        ("#6d6866", "#aaa09b", "#cdb3a4", "#e6dcd2"), "#262324", "#c9a18f", 0.014, crystal_share=0.3)),
    Variety("Silver Tor", "Flamed", SQUARE, "48.50", Granite(
        ("#74767a", "#b2b3b3", "#e2e1dd"), "#27282b", "#ecebe7", 0.009, mica_share=0.17, clumping=0.05)),
    Variety("Midnight Spark", "Polished", SQUARE, "92.00", Granite(
        ("#111214", "#1c1d1f", "#303233"), "#0b0b0c", "#c09a5e", 0.009, crystal_share=0.025, crystal_size=0.9)),
    Variety("Golden Dune", "Honed", SQUARE, "71.00", Granite(
        ("#7a664e", "#bfa377", "#d6c4a0", "#e6decb"), "#3b2c24", "#e4cfa6", 0.012, 0.09, clumping=0.16, flow=3,
        flow_angle=-25)),
    Variety("Fjord Blue", "Polished", OBLONG, "108.00", Granite(
        ("#252a31", "#47505b", "#737e8b"), "#15181d", "#97a5b5", 0.021, crystal_share=0.16, crystal_size=1.3)),
    Variety("Ember Red", "Polished", SQUARE, "79.50", Granite(
        ("#453d40", "#69403b", "#8c4f42", "#a07d75"), "#1f1a1b", "#8c4638", 0.015, 0.19, 0.3)),
    Variety("Storm Drift", "Leathered", SLAB, "86.00", Granite(
        ("#3f4144", "#8c8e8f", "#c9c9c6", "#e4e3df"), "#26272a", "#d9d8d4", 0.008, 0.08, 0.03, clumping=0.22, flow=9,
        flow_angle=12)),
    Variety("Moss Deep", "Polished", SQUARE, "74.00", Granite(
        ("#1a201c", "#343e37", "#5b6557"), "#0e1210", "#878b73", 0.014, 0.2, 0.08, 1.6, clumping=0.14)),
    Variety("Frost Garnet", "Polished", SQUARE, "97.00", Granite(
        ("#9b9892", "#d6d3cb", "#e9e6de", "#f1efe9"), "#4a2c31", "#c3c2bf", 0.013, 0.0, 0.12, clumping=0.17)),
    Variety("Umber Pebble", "Polished", SQUARE, "68.00", Granite(
        ("#25241f", "#4c463c", "#7c6852"), "#171614", "#93745e", 0.012, 0.24, 0.5, 3.6, 0.06)),
    Variety("Harbour Slate", "Honed", SQUARE, "52.00", Granite(
        ("#3c3f42", "#575b5e", "#7f8385"), "#222426", "#94989a", 0.008, 0.13, 0.05, 1.8, clumping=0.04)),
    Variety("Winter Birch", "Leathered", SQUARE, "115.00", Granite(
        ("#7b6a58", "#bdb2a0", "#e2dbcc", "#efebe1"), "#242120", "#eee8da", 0.019, 0.14, 0.25, 4, clumping=0.2)),
)

MARBLES = (
    Variety("River White", "Polished", SQUARE, "128.00", RIVER, "River"),
    Variety("Raven Black", "Polished", SQUARE, "119.00", Marble(
        ("#101012", "#1b1b1d", "#2f2f32"), "#eeece6", "#b9b8b4", Veins(3, 0.006, 35, 3, halo=0.3),
        Veins(8, 0.0012, 50, 2, 0.6), angle=-50)),
    Variety("Snow Drift", "Honed", SQUARE, "149.00", Marble(
        ("#f1f1f0", "#f8f8f7", "#fcfcfb"), "#c2c3c6", "#d8d8d9", Veins(2, 0.004, 15, 2, 0.7),
        Veins(3, 0.0015, 30, 1, 0.6))),
    Variety("Forest Green", "Polished", SQUARE, "136.00", Marble(
        ("#12211c", "#263f35", "#506e60"), "#cfdfd3", "#8fb3a0", Veins(3, 0.004, 40), Veins(6, 0.002, 50, 2, 0.6),
        cloud_size=0.16, breccia=0.13)),
    Variety("River Sand", "Polished", SQUARE, "128.00", replace(
        RIVER, ground=("#c9b596", "#e1d2b8", "#ede2ce"), vein="#8a6640", hairline="#a5865e"), "River"),
    Variety("Cocoa Lace", "Polished", SQUARE, "104.00", Marble(
        ("#2c1d16", "#52392a", "#7f5f45"), "#e2cfb2", "#cdb08a", Veins(2, 0.006, 60), Veins(4, 0.002, 60, 2),
        cloud_size=0.2, breccia=0.22)),
    Variety("Dove Mist", "Honed", OBLONG, "82.00", Marble(
        ("#b2b6ba", "#d5d7d9", "#e8e9e9"), "#80858c", "#94999f", Veins(5, 0.005, 18, 2, 0.6, 1.2),
        Veins(7, 0.002, 35, 2, 0.6, 1), angle=-35, cloud_size=0.14)),
    Variety("Honey Onyx", "Polished", SQUARE, "175.00", Marble(
        ("#96683a", "#d9b982", "#c39c62", "#ecdcb8", "#dcc08c", "#f4ecd8", "#e6d2a8"), "#8d5622", "#f8f0dc",
        Veins(1, 0.003, 20, 2, 0.5), Veins(2, 0.002, 60, 1, 0.5), angle=20, bedding=14, folding=0.075)),
    Variety("Pewter Thread", "Honed", SLAB, "96.00", Marble(
        ("#48484a", "#5c5c5d", "#737373"), "#e5e3de", "#adaca9", Veins(2, 0.003, 6, 1, halo=0.15),
        Veins(5, 0.001, 45, 1, 0.6, 0.2), angle=55)),
    Variety("Almond Linen", "Filled", OBLONG, "69.00", Marble(
        ("#a88f6c", "#d2bfa0", "#e0d2b8", "#ece3d0"), "#a58a66", "#f1eadb", Veins(3, 0.003, 1, 0, 0.3),
        Veins(2, 0.002, 2, 0, 0.4), angle=0, cloud_size=0.09, bedding=16, folding=0.008)),
    Variety("Coral Blush", "Polished", SQUARE, "112.00", Marble(
        ("#b58c80", "#d2b0a4", "#e4cfc4"), "#f5ece4", "#99594d", Veins(3, 0.016, 25, 3, 0.8, 0.9),
        Veins(5, 0.0018, 35, 3, 0.7), angle=70, cloud_size=0.2)),
    Variety("Plum Ribbon", "Polished", SQUARE, "189.00", Marble(
        ("#d5c9c2", "#ece6de", "#f4f0ea"), "#503740", "#8b6a6c", Veins(7, 0.034, 30, 3, 0.95, 0.7),
        Veins(5, 0.003, 60, 3), angle=-60)),
)

TERRAZZOS = (
    Variety("Piazza Clay", "Honed", SQUARE, "88.00", PIAZZA, "Piazza"),
    Variety("Night Market", "Polished", SQUARE, "94.00", Terrazzo(
        "#28292b", ("#e7e4dc", "#8b8c8c", "#55575a", "#c5b9a3"), 0.028, 0.8, 0.4)),
    Variety("Sage Garden", "Honed", SQUARE, "91.00", Terrazzo(
        "#a5b29c", ("#ecebe0", "#4d6653", "#7c927a", "#26362e"), 0.04, 2, 0.8)),
    Variety("Sea Salt", "Honed", OBLONG, "72.00", Terrazzo(
        "#e6e4df", ("#b4b2ad", "#7b7a78", "#f6f5f1", "#333335"), 0.012, 0.5, 0.5)),
    Variety("Piazza Lagoon", "Honed", SQUARE, "88.00", replace(
        PIAZZA, cement="#dde3e3", chips=("#3d6b88", "#93b3c2", "#8a8f93", "#1f2f42", "#f4f5f3")), "Piazza"),
    Variety("Pink Sherbet", "Polished", SQUARE, "98.00", Terrazzo(
        "#dfb3a7", ("#f4ebe2", "#b26a5a", "#e9cdbf", "#6f3d3a"), 0.032, 0.45, 0.25)),
    Variety("Grey Boulder", "Honed", SQUARE, "105.00", Terrazzo(
        "#a3a29e", ("#d8d6d0", "#6b6c6d", "#bab4a8", "#44464a", "#ece9e2"), 0.1, 4, 2.5, 1.25)),
    Variety("Brick Dust", "Matt", SQUARE, "76.00", Terrazzo(
        "#a9573e", ("#e2c6a8", "#70301f", "#cc8a66", "#f0e7da"), 0.018, 1.2, 0.6)),
    Variety("Carnival", "Polished", SQUARE, "112.00", Terrazzo(
        "#f0ede6", ("#d9a441", "#3f6f6a", "#d58b7b", "#2d3f5c", "#a8452f", "#aab8ae"), 0.045, 0.35, 0.1, 1.6)),
    Variety("Indigo Shard", "Polished", SQUARE, "118.00", Terrazzo(
        "#2e4260", ("#dfe2e2", "#7d97b1", "#19233a", "#c2a97c"), 0.05, 0.7, 0.2, 2.1)),
    Variety("Oat Biscuit", "Matt", OBLONG, "69.50", Terrazzo(
        "#d1c1a4", ("#eee5d2", "#a98a60", "#bfa67e", "#6f573c"), 0.024, 2, 1)),
    Variety("Ochre Yard", "Honed", SQUARE, "99.00", Terrazzo(
        "#c79c4b", ("#f0e8d6", "#33302c", "#dfc68e", "#8d6a3a"), 0.075, 1.2, 0.15)),
)

PARQUETS = (
    Variety("Manor Oak", "Oiled", SQUARE, "78.00", MANOR, "Manor"),
    Variety("Dusk Walnut", "Lacquered", SLAB, "112.00", Parquet(
        ("#2c1b12", "#5d3f2b", "#8d694a"), strip, 5, 7, figure=0.28)),
    Variety("Amber Basket", "Lacquered", SQUARE, "54.00", Parquet(
        ("#744720", "#ae7a3e", "#d2a668"), basket, 15, 5, 0.13, rings=4)),
    Variety("Chalk Ash", "Brushed", SQUARE, "89.00", Parquet(
        ("#a8977e", "#d9cdb8", "#ede6d7"), chevron, 8, 4, 0.07, 0.3, 7)),
    Variety("Manor Smoke", "Oiled", SQUARE, "84.00", replace(MANOR, wood=("#2f2822", "#5f5347", "#8b7d6c")), "Manor"),
    Variety("Orchard Cherry", "Lacquered", SQUARE, "96.00", Parquet(
        ("#63341f", "#9a5f3e", "#bd875c"), strip, 9, 6, 0.11, 0.15, 6)),
    Variety("Driftwood Grey", "Brushed", SLAB, "67.00", Parquet(
        ("#564f47", "#999185", "#c6bfb2"), strip, 3, 6, 0.07, 0.22, 20)),
    Variety("Cream Maple", "Lacquered", SQUARE, "73.00", Parquet(
        ("#c19a66", "#e3c698", "#f1dfba"), basket, 6, 3, 0.1, 0.2)),
    Variety("Bog Oak", "Oiled", SQUARE, "134.00", Parquet(
        ("#100e0d", "#292422", "#4c433c"), chevron, 12, 3, 0.09, 0.25, 5)),
    Variety("Russet Teak", "Oiled", SQUARE, "121.00", Parquet(
        ("#3c1a11", "#763822", "#a9663b"), herringbone, 16, 4, 0.17, 0.15, 4)),
    Variety("Cabin Pine", "Waxed", SQUARE, "42.00", Parquet(
        ("#9c5f29", "#d9ab66", "#edcf96"), strip, 4, 5, 0.05, 0.32, 11)),
    Variety("Acacia Finger", "Oiled", OBLONG, "58.00", Parquet(
        ("#432a17", "#94683a", "#dab881"), strip, 16, 8, 0.2, 0.12, 3)),
)

CERAMICS = (
    Variety("Courtyard Star", "Matt", SMALL, "56.00", Encaustic("#e7e1d3", ("#27384f", "#7596ad"), star)),
    Variety("Foundry Grey", "Matt", SQUARE, "32.00", FOUNDRY, "Foundry"),
    Variety("Emerald Pool", "Gloss", SMALL, "74.00", Glazed(("#0b352c", "#22705a", "#86b9a0"), "#d3cfc3", 4, 4)),
    Variety("Oatmeal Fleck", "Satin", SMALL, "38.50", Speckled(
        ("#d5cab4", "#e8e0ce"), ("#5a402c", "#96754f", "#7a6650"), 0.012, 2.25)),
    Variety("Foundry Clay", "Matt", SQUARE, "32.00", replace(
        FOUNDRY, tones=("#93533a", "#b87552", "#d19c78")), "Foundry"),
    Variety("Charcoal Petal", "Matt", SMALL, "58.00", Encaustic("#e4e0d8", ("#333436", "#98968f"), petals, 3, 0.35)),
    Variety("Cobalt Brick", "Gloss", OBLONG, "49.00", Glazed(
        ("#13264f", "#2f5793", "#9db8d6"), "#dcdad3", 5, 1, stagger=0.5)),
    Variety("Shutter Graphite", "Textured", SLAB, "41.00", Concrete(
        ("#2e3032", "#494b4d", "#6b6c6c"), trowelling=0.04, brushing=0.12, pitting=0.35)),
    Variety("Saffron Clover", "Matt", SMALL, "62.00", Encaustic("#eadfc8", ("#8f432d", "#d0a045"), quatrefoil)),
    Variety("Pearl Shell", "Gloss", SMALL, "68.00", Glazed(("#bfae9c", "#e3d9cb", "#f6f2ea"), "#b8b1a5", 6, 6)),
    Variety("Duck Egg Pepper", "Satin", SQUARE, "27.50", Speckled(
        ("#96b1b0", "#adc4c1"), ("#eef1ec", "#35464a"), 0.009, 1.45)),
    Variety("Ivory Plaster", "Matt", OBLONG, "29.00", Concrete(
        ("#bfb7a8", "#d8d2c5", "#ebe7dd"), trowelling=0.25, pitting=0.2)),
)
# fmt: on

LISTINGS = {"Granite": GRANITES, "Marble": MARBLES, "Terrazzo": TERRAZZOS, "Parquet": PARQUETS, "Ceramic": CERAMICS}
THICKNESS_MM = {"Granite": 20, "Marble": 15, "Terrazzo": 18, "Parquet": 14, "Ceramic": 9}


def designs(seed: int = 0) -> list[Design]:
    """The whole range, with the materials taking turns. The seed changes the faces and nothing that is listed."""
    return [
        _design(material, number, listing, seed)
        for number, listings in enumerate(zip(*LISTINGS.values(), strict=True), start=1)
        for material, listing in zip(LISTINGS, listings, strict=True)
    ]


def _design(material: str, number: int, listing: Variety, seed: int) -> Design:
    width_mm, length_mm = listing.size_mm
    return Design(
        sku=f"{material[:3].upper()}-{number:02}",
        name=listing.name,
        material=material,
        finish=listing.finish,
        width_mm=width_mm,
        length_mm=length_mm,
        thickness_mm=THICKNESS_MM[material],
        price=Decimal(listing.price),
        faces=3 if width_mm == length_mm else 2,
        print_name=listing.print_name or listing.name,
        look=listing.look,
        seed=seed,
    )
