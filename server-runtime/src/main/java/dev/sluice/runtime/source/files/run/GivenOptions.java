package dev.sluice.runtime.source.files.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.format.FileFormats;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.runtime.source.files.answer.AnswerAuthor;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a person gave for a run: file options, and the run that it {@code replaces}.
 *
 * @param own those for this run alone
 * @param answers those that are to be remembered, once a file has loaded with them
 * @param author null only if there are no answers
 */
public record GivenOptions(
        FileOptions own,
        FileOptions answers,
        @Nullable AnswerAuthor author,
        @Nullable String replaces) {
    public static final GivenOptions NONE = new GivenOptions(FileOptions.DETECT, FileOptions.DETECT, null, null);

    /** Checks the options and answers in the current caller's request. Throws an {@code InvalidSpecException}. */
    public static GivenOptions of(@Nullable JsonNode options, @Nullable JsonNode answers, String organisation) {
        return new GivenOptions(parse(options), parse(answers), AnswerAuthor.callerIn(organisation), null)
                .answering(Set.of(CommonOptions.MAP.name(), CommonOptions.ACCEPT_COLUMNS.name()));
    }

    /** With the options of these names among the answers. */
    GivenOptions answering(Set<String> names) {
        return new GivenOptions(
                own.filtered(name -> !names.contains(name)),
                answers.withDefaults(own.filtered(names::contains)),
                author,
                replaces);
    }

    private static FileOptions parse(@Nullable JsonNode given) {
        return given == null || given.isNull() ? FileOptions.DETECT : FileFormats.parseOptions(given);
    }
}
