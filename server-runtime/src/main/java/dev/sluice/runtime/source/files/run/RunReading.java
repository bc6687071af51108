package dev.sluice.runtime.source.files.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.format.spi.ColumnMismatch;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.format.spi.ReadHistory;
import dev.sluice.domain.format.spi.ReadHistory.LastFile;
import dev.sluice.domain.format.spreadsheet.WorkbookFormat;
import dev.sluice.domain.format.table.TableOptions;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.runtime.source.files.answer.HistoryRevision;
import dev.sluice.runtime.source.files.answer.ReadAnswer;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run reads with besides its pipeline and its own options, and what it asks. A stored format, whose texts are JSON.
 *
 * @param revision the pipeline's {@link HistoryRevision}, pinned when work begins, so that every try gives the same rows
 * @param lastFile in a bulk upload, what the objects before the current one have shown
 * @param question what the run was held on, without rows. It stays if the run is cancelled
 * @param loadedBefore whether the run has loaded its files once, so that none of them is the pipeline's last file any more
 * @param beforeQuestions whether a release that asked nothing about unread parts began to read it
 */
public record RunReading(
        @Nullable Integer revision,
        String answers,
        @Nullable String lastFile,
        @Nullable String question,
        boolean loadedBefore,
        boolean beforeQuestions) {
    public static final RunReading NEW = new RunReading(null, "[]", null, null, false, false);

    public List<RunAnswer> runAnswers() {
        return List.of(Json.read(answers, RunAnswer[].class));
    }

    public @Nullable Question asked() {
        return question == null ? null : Json.read(question, Question.class);
    }

    /** The run's {@code own} options, with the answers that win over detection. */
    FileOptions options(FileOptions own) {
        return ReadAnswer.merge(
                        runAnswers().stream().filter(RunAnswer::overrides).map(RunAnswer::answer))
                .withDefaults(own);
    }

    ReadHistory history(HistoryRevision pinned) {
        ReadHistory history = ReadAnswer.addTo(
                pinned.history(),
                runAnswers().stream()
                        .filter(each -> !each.overrides())
                        .map(RunAnswer::answer)
                        .toList());
        return lastFile == null
                ? history
                : new ReadHistory(history.answers(), history.accepted(), Json.read(lastFile, LastFile.class));
    }

    /** The options that answer the question, and those that correct an earlier answer. */
    Set<String> answerNames() {
        Set<String> names = new HashSet<>();
        runAnswers().stream()
                .filter(each -> each.overrides() || !beforeQuestions)
                .forEach(each -> names.add(each.answer().option()));
        Set<String> offered = offeredNames();
        names.addAll(offered);
        Question open = asked();
        // A question's choices use one option where a person may well type another that says the same.
        if (offered.contains(TableOptions.HEADER_ROWS.name()) || (open != null && open.columns() != null)) {
            names.addAll(List.of(CommonOptions.HEADER_ROW.name(), TableOptions.HEADER_ROWS.name()));
        }
        if (offered.contains(WorkbookFormat.SHEETS.name()) || offered.contains(CommonOptions.IGNORE.name())) {
            names.add(WorkbookFormat.SHEET.name());
        }
        return names;
    }

    /** The options in the choices of the question. */
    Set<String> offeredNames() {
        Question open = asked();
        return open == null
                ? Set.of()
                : open.choices().stream()
                        .flatMap(choice -> choice.answer().values().keySet().stream())
                        .collect(Collectors.toSet());
    }

    /**
     * Adds a person's answers. Among several files, such an answer as an encoding must not override what another file
     * plainly shows, so it does that only when it is given a second time.
     */
    RunReading answered(GivenOptions given, boolean severalFiles, Checkpoint at) {
        List<ReadAnswer> earlier = runAnswers().stream().map(RunAnswer::answer).toList();
        return plus(ReadAnswer.split(withPassedOverParts(given.answers())).stream()
                .map(answer -> severalFiles ? confined(answer, given.answers()) : answer)
                .map(answer -> new RunAnswer(
                        answer,
                        answer.accepted() == null
                                && (!severalFiles
                                        || answer.sets(CommonOptions.MAP)
                                        || answer.sets(CommonOptions.ACCEPT_COLUMNS)
                                        || earlier.contains(answer)),
                        given.author(),
                        place(at),
                        question == null ? null : Digests.sha256(question)))
                .toList());
    }

    /** Accepting the columns of one file accepts the mismatch that was shown, and not those of the files after it. */
    private ReadAnswer confined(ReadAnswer answer, FileOptions given) {
        Question open = asked();
        ColumnMismatch shown = open == null ? null : open.columns();
        if (shown == null
                || !answer.sets(CommonOptions.ACCEPT_COLUMNS)
                || !answer.value().asBoolean()) {
            return answer;
        }
        ObjectNode map = given.getOrDefault(CommonOptions.MAP, Json.object());
        List<String> fields = map.valueStream().map(JsonNode::asText).toList();
        return ReadAnswer.accepting(new ColumnMismatch(
                shown.missing().stream().filter(name -> !fields.contains(name)).toList(),
                shown.extra().stream().filter(name -> !map.has(name)).toList(),
                Map.of()));
    }

    /** A record path that was offered stands for its whole choice, so that only the parts shown then are passed over. */
    private FileOptions withPassedOverParts(FileOptions given) {
        String path = given.get(CommonOptions.RECORD_PATH);
        Question open = asked();
        if (path == null || open == null) {
            return given;
        }
        return open.choices().stream()
                .map(Question.Choice::answer)
                .filter(answer -> path.equals(answer.get(CommonOptions.RECORD_PATH)))
                .findFirst()
                .map(given::withDefaults)
                .orElse(given);
    }

    /** Each added answer replaces any other to the same question. */
    RunReading plus(List<RunAnswer> added) {
        return with(
                Stream.concat(
                        runAnswers().stream()
                                .filter(each -> added.stream()
                                        .noneMatch(other -> other.answer().hasSubjectOf(each.answer()))),
                        added.stream()),
                question);
    }

    /**
     * Holds the question. An answer for this very file is dropped if the same question comes again, or if it is a map that
     * was refused. The answers for earlier files stay, because those files must read the same when the run is repeated.
     */
    RunReading asking(Question open, Checkpoint at) {
        String text = Json.text(open.withoutRows());
        String id = Digests.sha256(text);
        Predicate<RunAnswer> mistaken = each -> place(at).equals(each.place())
                && (id.equals(each.question()) || isRefusedMap(each.answer(), open.columns()));
        return with(
                runAnswers().stream()
                        .filter(each -> !(each.overrides() && mistaken.test(each)))
                        .map(each -> mistaken.test(each) ? each.withoutAuthor() : each),
                text);
    }

    /** For reading once more what has been loaded. An answer that an admin has removed since must not come back. */
    RunReading loaded() {
        return new RunReading(
                revision,
                Json.text(runAnswers().stream().map(RunAnswer::withoutAuthor).toList()),
                lastFile,
                question,
                true,
                beforeQuestions);
    }

    /** Less the answers for these options. */
    RunReading without(Set<String> options) {
        return with(
                runAnswers().stream()
                        .filter(each -> !options.contains(each.answer().option())),
                question);
    }

    /** For the next execution. With {@code unpin}, that reads with the pipeline's newest history. */
    RunReading restarted(boolean fromStart, boolean unpin) {
        return new RunReading(
                unpin ? null : revision, answers, fromStart ? null : lastFile, null, loadedBefore, beforeQuestions);
    }

    private RunReading with(Stream<RunAnswer> all, @Nullable String open) {
        return new RunReading(revision, Json.text(all.toList()), lastFile, open, loadedBefore, beforeQuestions);
    }

    /** A file that lacks nothing is held only because of its map. */
    private static boolean isRefusedMap(ReadAnswer answer, @Nullable ColumnMismatch left) {
        return left != null
                && answer.sets(CommonOptions.MAP)
                && (left.missing().isEmpty()
                        || left.missing().contains(answer.text())
                        || left.extra().contains(answer.key()));
    }

    private static String place(Checkpoint at) {
        return at.object() + "/" + at.entry();
    }
}
