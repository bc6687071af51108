package dev.sluice.runtime.cli.files;

import static dev.sluice.runtime.cli.terminal.ProgressLine.count;
import static dev.sluice.runtime.cli.terminal.ProgressLine.grouped;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.api.UndoApi.Row;
import dev.sluice.domain.api.UndoApi.Status;
import dev.sluice.domain.api.UndoApi.TargetUndo;
import dev.sluice.domain.api.UndoApi.Undo;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.upload.Uploader;
import dev.sluice.runtime.cli.terminal.Exit;
import dev.sluice.runtime.cli.terminal.ProgressLine;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import dev.sluice.runtime.cli.terminal.Terminal;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "undo",
        description =
                "Take a run's records back out of its targets, and archive its open failures. Rows that were changed"
                        + " since are kept.",
        footer = {"  sluice runs undo 5d41402abc4b2a76b971 --preview", "  sluice runs undo 5d41402abc4b2a76b971 --wait"
        })
final class UndoCommand extends SluiceCommand {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final int ROWS_OF_EACH_ACTION = 3;
    private static final int LONGEST_ROW = 160;

    @Parameters(paramLabel = "RUN", description = "The run's id, from `sluice runs list`.")
    String id;

    @Option(names = "--preview", description = "Show what would happen, with some rows, and change nothing.")
    boolean preview;

    @Option(names = "--wait", description = "Print the result when the undo ends or pauses.")
    boolean wait;

    @Option(names = "--kept", description = "List every row that the run's last undo has kept, and change nothing.")
    boolean kept;

    @Option(names = "--json", description = "Print JSON lines.")
    boolean json;

    @Override
    protected void run() throws InterruptedException {
        if (kept && (preview || wait)) {
            throw usageError("--kept lists the rows of an undo that has run. Give it without --preview and --wait.");
        }
        var run = new RunApi.OfRun(id);
        if (kept) {
            listKept(api().call(UndoApi.GET, run));
            return;
        }
        Undo undo = api().call(preview ? UndoApi.PREVIEW : UndoApi.START, run);
        if (wait) {
            undo = await(undo);
            setExitStatus(
                    undo.status() == Status.PARTIAL || undo.status() == Status.PAUSED ? Exit.INCOMPLETE : Exit.DONE);
        }
        if (json) {
            terminal().jsonLine(undo);
        } else {
            print(undo);
        }
    }

    private Undo await(Undo started) throws InterruptedException {
        var retries = new Uploader(api(), RunWatcher.OUTAGE_TIMEOUT);
        Undo undo = started;
        try (var progress = new ProgressLine(terminal())) {
            while (undo.status() == Status.RUNNING) {
                long done = undo.removed() + undo.restored() + undo.kept();
                progress.show(ProgressLine.bar(done, done + undo.remaining()) + "  " + count(done, "row"));
                Thread.sleep(POLL);
                undo = retries.withRetries(() -> api().call(UndoApi.GET, new RunApi.OfRun(id)));
            }
        }
        return undo;
    }

    private void print(Undo undo) {
        line((preview
                        ? "Undoing " + id + " now would give: "
                        : "Undo of " + id + " " + undo.status().code() + ": ")
                + counts(undo.removed(), undo.restored(), undo.kept(), 0, undo.notUndone())
                + (undo.archived() == 0 ? "" : ", " + count(undo.archived(), "open failure") + " archived") + ".");
        for (TargetUndo target : undo.targets()) {
            line("  " + target.target() + " (" + target.place() + "): "
                    + counts(target.removed(), target.restored(), target.kept(), target.gone(), target.notUndone()));
            Stream.ofNullable(target.note()).forEach(note -> line("    " + note));
            for (UndoApi.Action action : UndoApi.Action.values()) {
                target.rows().stream()
                        .filter(row -> row.action() == action)
                        .limit(ROWS_OF_EACH_ACTION)
                        .forEach(row -> print(row, "    ", LONGEST_ROW));
            }
        }
        Stream.ofNullable(undo.reason()).forEach(this::line);
        if (preview) {
            say("Nothing was changed. Undo it with: sluice runs undo " + id + " --wait");
        } else if (undo.status() == Status.RUNNING) {
            say("Follow it with: sluice runs undo " + id + " --wait");
        } else if (undo.kept() > 0) {
            say("List the kept rows with: sluice runs undo " + id + " --kept");
        }
    }

    private void listKept(Undo undo) {
        if (undo.kept() == 0) {
            say("The undo has kept no rows.");
        }
        for (TargetUndo target : undo.targets()) {
            for (int from = 0; from < target.kept(); ) {
                List<Row> rows = api().call(UndoApi.KEPT, new UndoApi.KeptFrom(id, target.target(), from))
                        .rows();
                if (rows.isEmpty()) {
                    say("The target " + target.target() + " no longer has a list of the other rows that were kept.");
                    break;
                }
                for (Row row : rows) {
                    if (json) {
                        terminal()
                                .jsonLine(Json.object()
                                        .put("target", target.target())
                                        .setAll((ObjectNode) Json.tree(row)));
                    } else {
                        print(row, target.target() + ": ", Integer.MAX_VALUE);
                    }
                }
                from += rows.size();
            }
        }
    }

    private void print(Row row, String prefix, int longest) {
        String action = switch (row.action()) {
            case REMOVED -> "removed";
            case RESTORED -> "restored";
            case CHANGED_SINCE -> "kept, changed since";
            case REFERRED_TO -> "kept, referred to";
            case REFUSED -> "kept, refused";
        };
        line(prefix + action + (row.detail() == null ? "" : " (" + row.detail() + ")") + "  "
                + Values.truncate(Json.text(row.now()), longest));
        if (row.earlier() != null) {
            line(prefix + "      to  " + Values.truncate(Json.text(row.earlier()), longest));
        }
    }

    private static String counts(long removed, long restored, long kept, long gone, long notUndone) {
        return grouped(removed) + " removed, " + grouped(restored) + " restored, " + grouped(kept) + " kept"
                + (gone == 0 ? "" : ", " + grouped(gone) + " already gone")
                + (notUndone == 0 ? "" : ", " + grouped(notUndone) + " not undone");
    }

    private void line(String text) {
        out().println(Terminal.printable(text));
    }
}
