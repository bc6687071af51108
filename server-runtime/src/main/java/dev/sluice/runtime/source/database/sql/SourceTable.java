package dev.sluice.runtime.source.database.sql;

/** A table or a view. {@code inReach} says that its name finds it without its schema. */
public record SourceTable(String schema, String name, boolean inReach) {
    public String fullName() {
        return schema + "." + name;
    }

    /** As a source's {@code table} names it. */
    public String shortName() {
        return inReach && !name.contains(".") ? name : fullName();
    }
}
