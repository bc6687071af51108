package dev.sluice.runtime.cli.files;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.format.spi.Question;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Formats a run's receipt as lines of text. */
final class ReceiptText {
    private static final String INDENT = "  ";

    private ReceiptText() {}

    static List<String> lines(Receipt receipt) {
        List<String> details = new ArrayList<>();
        details.add("Run " + receipt.runId() + (receipt.pipeline() == null ? "" : " of " + receipt.pipeline())
                + (receipt.source() == null ? "" : ", from the source " + receipt.source())
                + (receipt.publisherToken() == null ? "" : ", publisher token " + receipt.publisherToken()));
        receipt.targets().forEach((target, counts) -> details.add("Target " + target + ": " + counts.describe()));
        details.addAll(history(receipt));
        for (RunApi.Line line : receipt.files()) {
            boolean whole = line.entry() == null && line.file().equals(receipt.file());
            if (!whole) {
                details.add(file(receipt, line));
            } else if (line.status() == RunApi.LineStatus.SKIPPED && receipt.reason() == null) {
                details.add("The file was skipped. " + line.reason());
            } else if (line.detected() != null) {
                details.add("Read as " + line.detected());
            }
            Stream.concat(
                            ReadingText.columns(line.newColumns(), line.absentColumns()).stream(),
                            ReadingText.leftOut(line.leftOut()).stream())
                    .forEach(remark -> details.add(whole ? remark : INDENT + remark));
        }
        details.addAll(receipt.notes());
        if (receipt.reason() != null) {
            details.add(receipt.reason());
        }
        if (receipt.hasNothingLeftOpen()) {
            details.add("Nothing is left to do: every failure has been mended or archived.");
        } else if (receipt.open() > 0) {
            details.add("See the failures: sluice failures list --pipeline " + receipt.pipeline() + " --run "
                    + receipt.runId());
        }
        Question question = receipt.question();
        if (question != null && !question.choices().isEmpty()) {
            details.addAll(ReadingText.choices(
                    question,
                    answer -> FileFlags.commandLine(List.of("sluice", "runs", "resume", receipt.runId()), answer)));
        } else if (receipt.hold() == RunApi.Hold.CORRECTIONS) {
            String resume = "sluice runs resume " + receipt.runId() + " --corrections ";
            details.add("If the file's rows are the same records: " + resume + "drop");
            details.add("If they are other records: " + resume + "keep");
        } else if (receipt.status() == RunApi.Status.HELD && receipt.hold() != RunApi.Hold.PIPELINE) {
            details.add("To go on: sluice runs resume " + receipt.runId()
                    + (question != null ? ", with that setting as a flag" : ""));
        }
        String failed = receipt.failed() + receipt.open() == 0 ? "0 failed" : receipt.describeFailures();
        String headline = receipt.name() + ": " + receipt.status().code()
                + counts(receipt.read(), receipt.delivered(), receipt.filtered(), failed);
        return Stream.concat(Stream.of(headline), details.stream().map(detail -> INDENT + detail))
                .toList();
    }

    /** What a repeat, a replacement or an undo does or did to the run. */
    private static List<String> history(Receipt receipt) {
        List<String> lines = new ArrayList<>();
        if (receipt.phase() != null && receipt.status().isActive()) {
            lines.add(receipt.phase().description());
        }
        if (receipt.replaces() != null) {
            lines.add("Replaces the run " + receipt.replaces());
        }
        if (receipt.replacedBy() != null) {
            lines.add("Replaced by the run " + receipt.replacedBy());
        }
        UndoApi.Undo undo = receipt.undo();
        if (undo != null) {
            lines.add(String.format(
                    Locale.ROOT,
                    "Undo: %,d removed, %,d restored, %,d kept, %,d not undone",
                    undo.removed(),
                    undo.restored(),
                    undo.kept(),
                    undo.notUndone()));
            if (undo.status() == UndoApi.Status.PAUSED) {
                lines.add("The undo has paused. " + undo.reason());
                lines.add("To go on: sluice runs undo " + receipt.runId());
            }
        }
        return lines;
    }

    private static String file(Receipt receipt, RunApi.Line line) {
        String object = line.file()
                .substring(Math.min(receipt.file().length(), line.file().length()));
        String name = line.entry() == null ? object : object.isEmpty() ? line.entry() : object + "/" + line.entry();
        return "- " + name + ": " + line.status().code()
                + counts(
                        line.read(),
                        line.delivered(),
                        line.filtered(),
                        String.format(Locale.ROOT, "%,d failed", line.failed()))
                + (line.detected() == null ? "" : " (" + line.detected() + ")")
                + (line.reason() == null ? "" : ". " + line.reason());
    }

    private static String counts(long read, long delivered, long filtered, String failed) {
        return read == 0
                ? ""
                : String.format(
                        Locale.ROOT, ", %,d read, %,d delivered, %,d filtered, %s", read, delivered, filtered, failed);
    }
}
