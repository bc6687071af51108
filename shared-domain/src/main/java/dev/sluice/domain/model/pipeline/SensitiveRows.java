package dev.sluice.domain.model.pipeline;

import dev.sluice.domain.format.columns.ColumnNames;
import dev.sluice.domain.format.spi.ExpectedColumns.Column;
import dev.sluice.domain.format.spi.ExpectedColumns.Secrecy;
import dev.sluice.domain.format.spi.LeftOutRows;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.format.spi.SampleTable;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.HiddenValues;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hides sensitive values in rows of a file that have not become records, so that their columns may have other names. */
public final class SensitiveRows {
    private SensitiveRows() {}

    /** Why a file was rejected before a field was hidden, without its columns. In a file with no header, those are a record's values. */
    public static @Nullable String hideFirstRow(@Nullable String reason, SensitiveFields sensitive) {
        return reason == null || sensitive.isEmpty()
                ? reason
                : reason.replaceFirst("(?s) missing; the file has .*\\. Add or rename", " missing. Add or rename");
    }

    /** The text of a left-out row has no columns, so all of it is hidden. */
    public static LeftOutRows hide(LeftOutRows leftOut, SensitiveFields sensitive) {
        return sensitive.isEmpty()
                ? leftOut
                : new LeftOutRows(
                        leftOut.count(),
                        leftOut.rows().stream()
                                .map(row ->
                                        new LeftOutRows.Row(row.sheet(), row.line(), row.reason(), HiddenValues.MARK))
                                .toList());
    }

    /**
     * The question with only the shape of each value that may be sensitive, which is enough to tell columns apart. A value
     * that is hidden in one of its tables is hidden in all, since another choice may show it under another name, or as one.
     */
    public static Question hide(Question question, Pipeline pipeline) {
        if (pipeline.sensitive().isEmpty()) {
            return question;
        }
        List<Column> expected = pipeline.readPlan().expected().columns();
        Set<String> hidden = Stream.concat(
                        Stream.of(question.sample()),
                        question.choices().stream().map(Question.Choice::result))
                .flatMap(table -> hiddenCells(table, pipeline.sensitive(), expected))
                .collect(Collectors.toSet());
        return new Question(
                question.title(),
                question.reason(),
                question.choices().stream()
                        .map(choice ->
                                new Question.Choice(choice.label(), choice.answer(), hide(choice.result(), hidden)))
                        .toList(),
                question.columns(),
                hide(question.sample(), hidden));
    }

    /** While a table lacks a sensitive column, any column that the pipeline does not know may be that one. */
    private static Stream<String> hiddenCells(SampleTable table, SensitiveFields sensitive, List<Column> expected) {
        if (table.columns().equals(SampleTable.READINGS)) {
            return table.rows().stream()
                    .filter(row -> !sensitive.mayShowValueOf(row.getFirst()))
                    .flatMap(row -> row.stream().skip(1));
        }
        List<String> names = table.columns();
        boolean complete = expected.stream()
                .filter(column -> column.secrecy() != Secrecy.NONE)
                .allMatch(column -> names.stream().anyMatch(name -> isNamed(column, name)));
        Predicate<String> shown = name -> !sensitive.touches(FieldKey.named(name))
                && (complete || expected.stream().anyMatch(column -> isNamed(column, name)));
        return table.rows().stream()
                .flatMap(row -> IntStream.range(0, row.size())
                        .filter(i -> i >= names.size() || !shown.test(names.get(i)))
                        .mapToObj(row::get));
    }

    private static boolean isNamed(Column column, String name) {
        return column.keys().stream()
                .anyMatch(key -> SensitiveFields.path(key).equals(List.of(ColumnNames.normalized(name))));
    }

    private static SampleTable hide(SampleTable table, Set<String> hidden) {
        return new SampleTable(
                hide(table.columns(), hidden),
                table.rows().stream().map(row -> hide(row, hidden)).toList());
    }

    private static List<String> hide(List<String> cells, Set<String> hidden) {
        return cells.stream()
                .map(cell ->
                        hidden.contains(cell) ? cell.replaceAll("\\p{L}", "x").replaceAll("\\p{N}", "#") : cell)
                .toList();
    }
}
