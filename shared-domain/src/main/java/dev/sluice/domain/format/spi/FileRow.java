package dev.sluice.domain.format.spi;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.Problem;

/** One row of a file: a record, or text that could not be parsed. */
public sealed interface FileRow {
    /** The number of the line or the sheet's row where the row starts, from 1. */
    long line();

    /** Values are as the file has them: the schema types them later, in the engine. */
    record Parsed(long line, ObjectNode record) implements FileRow {}

    record Unreadable(long line, String text, Problem problem) implements FileRow {}
}
