package dev.sluice.runtime.source.database.sql;

/**
 * A column of a table or of a query.
 *
 * @param type the database's name for its type
 * @param expression selects it in the form that {@code kind} reads
 */
public record SourceColumn(String name, String type, ValueKind kind, String expression) {}
