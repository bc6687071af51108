package dev.sluice.domain.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.format.io.FileSource;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.format.spi.ReadHistory;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.json.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads JSON and XML that is written with single quotes, and answers the questions that it raises. */
public final class DocumentCases {
    private DocumentCases() {}

    /** What reading a file gave, and the question that was open at its end. */
    public record Outcome(ReadResult result, Question question) {
        /** The records of a file that raised no question and had no fault. */
        public List<String> records() {
            assertThat(question).isNull();
            return result.cleanRecords();
        }

        public String reason() {
            assertThat(question)
                    .as("the question, after %s rows", result.rows().size())
                    .isNotNull();
            assertThat(result.damage()).isEmpty();
            return question.reason();
        }

        public Question.Choice choice(int index) {
            return question.choices().get(index);
        }
    }

    /** A plan whose schema has these optional text fields, separated by spaces. Null stands for no schema. */
    public static ReadPlan fields(String names) {
        return names == null
                ? ReadPlan.PLAIN
                : ReadResult.schema(Stream.of(names.split(" "))
                        .map(name -> "name: '" + name + "', type: string")
                        .toArray(String[]::new));
    }

    public static ReadPlan remembering(ReadPlan plan, FileOptions answer) {
        return plan.with(new ReadHistory(answer, List.of(), ReadHistory.LastFile.NONE));
    }

    public static Outcome read(String text, ReadPlan plan) throws IOException {
        byte[] bytes = text.replace('\'', '"').getBytes(UTF_8);
        FileSource source = FileSource.of(text.startsWith("<") ? "a.xml" : "a.json", bytes);
        var result = new ReadResult(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        try (var reader = new FileEntryReader(source, plan)) {
            FileEntry entry = reader.next();
            result.entries().add(entry);
            if (!(entry instanceof FileEntry.Opened opened)) {
                return new Outcome(result, entry instanceof FileEntry.Ambiguous held ? held.question() : null);
            }
            try {
                for (FileRow row = opened.rows().next();
                        row != null;
                        row = opened.rows().next()) {
                    result.rows().add(row);
                }
            } catch (DamagedFileException e) {
                result.damage().add(e.reason());
            }
            return new Outcome(result, opened.question().orElse(null));
        }
    }

    /** The record that the first unreadable row gives with this text, by the layout that its failure log keeps. */
    public static String repaired(ReadResult result, String text) {
        FileLayout layout = result.layout().forRow(result.unreadable().getFirst());
        FileRow row = Json.read(Json.text(layout), FileLayout.class).reread(text.replace('\'', '"'), 1);
        return ((FileRow.Parsed) row).record().toString().replace('"', '\'');
    }
}
