package dev.sluice.runtime.cli;

import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.read.DamagedFileException;
import dev.sluice.domain.read.Entry;
import dev.sluice.domain.read.FileOptions;
import dev.sluice.domain.read.FileReading;
import dev.sluice.domain.read.FileSource;
import dev.sluice.domain.read.ReadPlan;
import dev.sluice.domain.read.Row;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Streams one file's records to the terminal, with what was detected, skipped and refused as messages. */
final class Preview {
    private final Terminal terminal;
    private final FileSource source;
    private final @Nullable DryRun dryRun;
    private boolean readAny;
    private boolean refused;
    private boolean incomplete;

    Preview(Terminal terminal, FileSource source, @Nullable DryRun dryRun) {
        this.terminal = terminal;
        this.source = source;
        this.dryRun = dryRun;
    }

    /** Gives the exit status that a run of the file would. */
    int print(FileOptions options) throws IOException {
        ReadPlan plan = (dryRun == null ? ReadPlan.PLAIN : dryRun.pipeline().readPlan()).with(options);
        try (var reading = new FileReading(source, plan)) {
            for (Entry entry = reading.next(); entry != null; entry = reading.next()) {
                print(entry, entry.name().isEmpty() ? source.name() : source.name() + "/" + entry.name());
            }
        }
        if (!readAny && !incomplete) {
            if (!refused) {
                say(source.name(), "The archive holds no data files.");
            }
            return Exit.FAILED;
        }
        return incomplete || refused ? Exit.INCOMPLETE : Exit.DONE;
    }

    private void print(Entry entry, String name) throws IOException {
        switch (entry) {
            case Entry.Skipped skipped -> say(name + " is skipped", skipped.reason());
            case Entry.Rejected rejected -> {
                say(name + " is rejected", rejected.reason());
                refused = true;
            }
            case Entry.Ambiguous ambiguous -> {
                say(name + " would be held", ambiguous.reason());
                incomplete = true;
            }
            case Entry.Opened opened -> {
                String atStart = opened.layout().describe();
                say(name, atStart);
                printRows(opened, name);
                String atEnd = opened.layoutSoFar().describe();
                if (!atEnd.equals(atStart)) {
                    say(name, atEnd);
                }
            }
        }
    }

    private void printRows(Entry.Opened entry, String name) throws IOException {
        try {
            for (Row row = entry.rows().next(); row != null; row = entry.rows().next()) {
                readAny = true;
                if (dryRun != null) {
                    DryRun.Result result = dryRun.run(row, entry);
                    terminal.jsonLine(result);
                    incomplete |= result.outcome() == Verdict.FAILED;
                } else if (row instanceof Row.Parsed parsed) {
                    terminal.jsonLine(parsed.record());
                }
                if (row instanceof Row.Unreadable unreadable) {
                    say(name + " line " + row.line(), unreadable.problem().description());
                    incomplete = true;
                }
            }
            readAny = true;
        } catch (DamagedFileException e) {
            say(name + " cannot be read to its end", e.reason());
            refused = true;
        }
    }

    /** Names and values come from the file, and must not pass for lines of their own. */
    private void say(String subject, String message) {
        terminal.say(Terminal.printable(subject + ": " + message));
    }
}
