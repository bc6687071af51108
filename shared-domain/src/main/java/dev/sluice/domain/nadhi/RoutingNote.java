package dev.sluice.domain.nadhi;

/** What the import says about a node: why it was rewritten, or how it can route differently. */
public enum RoutingNote {
    FILTER_LEFT_EMPTY(
            false,
            "A filter is malformed, or orders against text that Sluice would read as a key. An empty check stands in its"
                    + " place, and the pipeline is inactive until you fill it in."),
    UNKNOWN_FUNCTION(
            false,
            "Data Nadhi has no such function unless you added it. The step is kept, and runs if Sluice has"
                    + " one of that name. Otherwise the pipeline is inactive until you replace or remove it."),
    OTHER_BRANCHES_GO_ON(
            false,
            "If a filter fails, as when it orders text against a number, Data Nadhi takes none of the node's branches."
                    + " Sluice takes the others that pass. To stop such events first, type the field in the schema."),
    NO_ORDER(
            false,
            "Data Nadhi orders true and false as 1 and 0, and lists item by item. Sluice fails such an event, and keeps"
                    + " it for you to repair."),
    TEXT_ORDER(
            false,
            "Data Nadhi compares all text by its characters. Sluice compares two ISO times with zones as times, and"
                    + " sorts emoji before the characters from U+E000 to U+FFFF. Check that this is what you want."),
    TRUE_IS_NOT_ONE(
            false,
            "Between two fields, and inside a list or an object, true does not equal 1 in Sluice, nor false 0. If your"
                    + " events mix them, cast the fields to one type."),
    NEVER_PASSES(
            true,
            "An empty filter, or an operator that Data Nadhi lacks, never passes there. It is now a check that no event"
                    + " passes: that $meta.messageId has no value."),
    ENTERED_AGAIN(
            true,
            "Data Nadhi enters a node each time that it is named. Each further link now leads through a node called"
                    + " Again, so an event can still arrive twice."),
    IGNORED_SETTING(
            true, "Settings that Data Nadhi ignores are left out, such as an or beside an and, or an end's message."),

    UNKNOWN_TYPE(true, "Data Nadhi has no such type of node, so events stop here, and count as filtered."),
    TRUE_IS_ONE(true, "In Data Nadhi true equals 1, and false equals 0. The check now names both."),
    PLAIN_TEXT(
            true,
            "A time, [0] or $meta. is plain text in Data Nadhi. The key or the value is rewritten so that it stays so.");

    private final boolean keepsRouting;
    private final String message;

    RoutingNote(boolean keepsRouting, String message) {
        this.keepsRouting = keepsRouting;
        this.message = message;
    }

    /** False if some event can take another way than it did in Data Nadhi. */
    public boolean keepsRouting() {
        return keepsRouting;
    }

    public String message() {
        return message;
    }
}
