package dev.sluice.domain.format.spi;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.Problem;

/** One record's worth of a file. */
public sealed interface FileRow {
    /** The line, or the spreadsheet's row, where it starts, counting from 1. */
    long line();

    /** Values are as the file has them: the schema types them later, in the engine. */
    record Parsed(long line, ObjectNode record) implements FileRow {}

    record Unreadable(long line, String text, Problem problem) implements FileRow {}
}
