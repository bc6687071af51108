package dev.sluice.runtime.cli.files;

import dev.sluice.domain.dryrun.DryRun;
import dev.sluice.domain.dryrun.SampleReader;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.dryrun.SampleRunner;
import dev.sluice.domain.engine.RepeatFinder;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.format.DamagedFileException;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.FileEntryReader;
import dev.sluice.domain.format.io.FileSource;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.pipeline.SensitiveRows;
import dev.sluice.runtime.cli.terminal.Exit;
import dev.sluice.runtime.cli.terminal.Terminal;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Streams one file's records to the terminal, with what was detected, skipped and refused as messages. */
final class PreviewPrinter {
    private final Terminal terminal;
    private final FileSource source;
    private final @Nullable Pipeline pipeline;
    private final SensitiveFields sensitive;
    private final List<String> command;
    private final FileOptions options;
    private final Instant started = Instant.now();
    private boolean readAny;
    private boolean refused;
    private boolean incomplete;

    /** {@code command} is the words of the command, less the flags for {@code options}. */
    PreviewPrinter(
            Terminal terminal,
            FileSource source,
            @Nullable Pipeline pipeline,
            List<String> command,
            FileOptions options) {
        this.command = command;
        this.options = options;
        this.terminal = terminal;
        this.source = source;
        this.pipeline = pipeline;
        this.sensitive = pipeline == null ? SensitiveFields.NONE : pipeline.sensitive();
    }

    /** Prints the file, and returns the exit status that loading it would have. */
    int print() throws IOException {
        ReadPlan plan = (pipeline == null ? ReadPlan.PLAIN : pipeline.readPlan()).with(options);
        try (var reading = new FileEntryReader(source, plan)) {
            for (FileEntry entry = reading.next(); entry != null; entry = reading.next()) {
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

    private void print(FileEntry entry, String name) throws IOException {
        switch (entry) {
            case FileEntry.Skipped skipped -> say(name + " is skipped", skipped.reason());
            case FileEntry.Rejected rejected -> {
                say(name + " is rejected", rejected.reason());
                refused = true;
            }
            case FileEntry.Ambiguous ambiguous -> sayHeld(name, ambiguous.question());
            case FileEntry.Opened opened -> {
                String atStart = opened.layout().describe();
                say(name, atStart);
                ReadingText.columns(opened.columns().added(), opened.columns().absent())
                        .forEach(line -> say(name, line));
                printRows(opened, name);
                String atEnd = opened.layoutSoFar().describe();
                if (!atEnd.equals(atStart)) {
                    say(name, atEnd);
                }
                ReadingText.leftOut(SensitiveRows.hide(opened.rows().leftOut(), sensitive))
                        .forEach(line -> say(name, line));
                opened.question().ifPresent(question -> sayHeld(name, question));
            }
        }
    }

    private void sayHeld(String name, Question question) {
        say(name + " would be held", question.reason());
        ReadingText.choices(question, answer -> FileFlags.commandLine(command, answer.withDefaults(options)))
                .forEach(line -> terminal.say("  " + Terminal.printable(line)));
        incomplete = true;
    }

    private void printRows(FileEntry.Opened entry, String name) throws IOException {
        try {
            var reader = new SampleReader(source.name(), entry, started);
            SampleRunner runner = pipeline == null ? null : new SampleRunner(pipeline);
            for (SampleRecord record = reader.next(); record != null; record = reader.next()) {
                readAny = true;
                FileRow row = record.row();
                if (runner != null) {
                    DryRun run = runner.next(record);
                    if (runner.isFull()) {
                        say(name + " cannot be read to its end", RepeatFinder.TOO_MANY_KEYS);
                        refused = true;
                        return;
                    }
                    terminal.jsonLine(PreviewLine.of(run, sensitive, entry.name(), row.line()));
                    incomplete |= run.verdict() == Verdict.FAILED;
                } else if (row instanceof FileRow.Parsed parsed) {
                    terminal.jsonLine(parsed.record());
                }
                if (row instanceof FileRow.Unreadable unreadable) {
                    say(
                            name + " line " + row.line(),
                            sensitive.hide(unreadable.problem()).description());
                    incomplete = true;
                }
            }
            readAny = true;
        } catch (DamagedFileException e) {
            say(name + " cannot be read to its end", e.reason());
            refused = true;
        }
    }

    /** Names and values come from the file, so line breaks in them are removed and cannot forge a message. */
    private void say(String subject, String message) {
        terminal.say(Terminal.printable(subject + ": " + message));
    }
}
