package dev.sluice.domain.read;

/** A file whose layout has been found, and whose rows can be passed over any number of times. */
record Table(Layout layout, Opener<Cursor> rows) {}
