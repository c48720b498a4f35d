"""The site's icons, each one stroked path on a 24 by 24 grid."""

ICONS = {
    "home": "M3 11.5 12 3.5l9 8M5.5 9.5v11h4.5v-6h4v6h4.5v-11",
    "history": "M3.5 12a8.5 8.5 0 1 0 2.6-6.1L3.5 8.5m0-4.5v4.5H8M12 7.5V12l3 2",
    "stats": "M4 20h16M6.5 20v-7M12 20V5M17.5 20V9.5",
    "wallet": "M4 7v11a2 2 0 0 0 2 2h14V9H6a2 2 0 0 1 0-4h12v4M16 14.5h.5",
    "book": "M12 7C10 5 7 4.5 3 5v13.5c4-.5 7 0 9 1.5 2-1.5 5-2 9-1.5V5c-4-.5-7 0-9 2v13",
    "theme": "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
    "install": "M12 4v11m-4.5-4 4.5 4.5 4.5-4.5M5 20h14",
    "play": "M8 5v14l11-7z",
    "plus": "M12 5v14M5 12h14",
    "next": "m9 5 7 7-7 7",
    "back": "m15 5-7 7 7 7",
    "bell": "M5 17h14l-2-3v-4a5 5 0 0 0-10 0v4zM10 20h4",
    "calendar": "M4 6.5h16V20H4zM4 10.5h16M8.5 4v4M15.5 4v4",
    "question": "M8 8.5a4 4 0 1 1 6 3.5c-1.3.8-2 1.5-2 3M12 19v.5",
    "shield": "M12 3 5 6v6c0 4 3 7.5 7 9 4-1.5 7-5 7-9V6zM9 12l2 2 4-4",
}
