package dev.sluice.domain.format.spi;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.Schema;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a pipeline tells the file formats.
 *
 * @param supplied top-level fields that {@code prepare} can add, so a file without them is not rejected
 * @param prepare changes a record in place as the pipeline will before its schema, so that a column's format is decided
 *     on the values that the schema will see; it may throw a {@code ProblemException}
 * @param implied fields that only a target's column gives a type; their formats are detected as the schema's are
 */
public record ReadPlan(
        FileOptions options,
        Schema schema,
        Set<String> supplied,
        Consumer<ObjectNode> prepare,
        ExpectedColumns expected,
        ReadHistory history,
        List<Field> implied) {
    public static final ReadPlan PLAIN = new ReadPlan(FileOptions.DETECT, Schema.NONE, Set.of(), _ -> {});

    /** The plan of a pipeline that has loaded no file, and expects only its schema's fields. */
    public ReadPlan(FileOptions options, Schema schema, Set<String> supplied, Consumer<ObjectNode> prepare) {
        this(options, schema, supplied, prepare, ExpectedColumns.of(schema, supplied), ReadHistory.NONE, List.of());
    }

    /** The option as it is given, or else as it is remembered. Use it where a question would otherwise be asked. */
    public <T> @Nullable T answer(FileOption<T> option) {
        return (history.answers().values().containsKey(option.name())
                        ? options.withDefaults(history.answers())
                        : options)
                .get(option);
    }

    /** Whether a person has said to leave out the sheet, list, element or archive member of this name. */
    public boolean ignores(String part) {
        String[] ignored = answer(CommonOptions.IGNORE);
        return ignored != null && List.of(ignored).contains(part);
    }

    /** Whether a person has said to read the archive member of this name, whatever it looks like. */
    public boolean includes(String member) {
        String[] included = answer(CommonOptions.INCLUDE);
        return included != null && List.of(included).contains(member);
    }

    /** This plan with an encoding for the files that are not Unicode. Null changes nothing. */
    public ReadPlan withAnsweredEncoding(@Nullable String encoding) {
        FileOptions answers = history.answers().with(CommonOptions.ENCODING, encoding);
        return with(new ReadHistory(answers, history.accepted(), history.lastFile()));
    }

    /** This plan, as if the last loaded file had shown these formats. */
    public ReadPlan withLastFormats(Map<String, String> formats) {
        ReadHistory.LastFile last = history.lastFile();
        return with(new ReadHistory(
                history.answers(),
                history.accepted(),
                new ReadHistory.LastFile(
                        last.columns(),
                        last.alwaysPresent(),
                        last.profiles(),
                        Map.copyOf(formats),
                        last.singleSheets(),
                        last.parents())));
    }

    public ReadPlan with(ReadHistory earlier) {
        return new ReadPlan(options, schema, supplied, prepare, expected, earlier, implied);
    }

    public ReadPlan withImplied(List<Field> fields) {
        return new ReadPlan(options, schema, supplied, prepare, expected, history, fields);
    }

    /** The names of the schema's top-level fields, in the schema's order. */
    public Set<String> schemaNames() {
        return schema.fields().stream()
                .map(field -> field.key().firstName())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /**
     * The names by which a header, a sheet or a list is recognised: the {@link #schemaNames}, and then the other names that aliases and the option {@code map} give them.
     */
    public Set<String> fieldNames() {
        Set<String> fields = schemaNames();
        Set<String> names = new LinkedHashSet<>(fields);
        schema.fields().stream()
                .filter(field -> field.key().topLevelName().isPresent())
                .forEach(field -> names.addAll(field.aliases()));
        ObjectNode map = answer(CommonOptions.MAP);
        if (map != null) {
            map.properties().stream()
                    .filter(entry -> fields.contains(entry.getValue().asText()))
                    .forEach(entry -> names.add(entry.getKey()));
        }
        return names;
    }

    /** This plan with one upload's options, which win over the pipeline's. */
    public ReadPlan with(FileOptions upload) {
        return new ReadPlan(upload.withDefaults(options), schema, supplied, prepare, expected, history, implied);
    }
}
