package dev.sluice.domain.format.spi;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a person must decide before a file is loaded.
 *
 * @param title the question as the console asks it, without any option's name: "Is 03/04/2026 in March or in April?"
 * @param reason the cause and the option that settles it, in whole sentences, for a receipt and the command line
 * @param choices the likeliest first. None is left out that a person could reasonably want
 * @param columns null unless the file's columns are not those that the pipeline expects
 * @param sample the file's first rows under its own column names, if {@code columns} is given
 */
public record Question(
        String title,
        String reason,
        List<Choice> choices,
        @Nullable ColumnMismatch columns,
        SampleTable sample) {
    private static final Pattern EXAMPLE = Pattern.compile("such as \"[^\"]*\"");

    /**
     * One way to read the file.
     *
     * @param answer the options to add so that it is read in this way, and the question does not come again
     * @param result what the file gives then, in rows where the choices differ
     */
    public record Choice(String label, FileOptions answer, SampleTable result) {}

    public Question(String title, String reason, List<Choice> choices) {
        this(title, reason, choices, null, SampleTable.EMPTY);
    }

    /** The question without the digits of the values that its title and its reason give as examples. */
    public Question withoutExamples() {
        return new Question(title.replaceAll("\\d", "#"), withoutExamples(reason), choices, columns, sample);
    }

    /** A question's reason without the digits of the values that it quotes. */
    public static String withoutExamples(String reason) {
        return EXAMPLE.matcher(reason)
                .replaceAll(found -> Matcher.quoteReplacement(found.group().replaceAll("\\d", "#")));
    }

    /** The question without the file's rows, as a run stores it. */
    public Question withoutRows() {
        List<Choice> bare = choices.stream()
                .map(choice -> new Choice(choice.label(), choice.answer(), SampleTable.EMPTY))
                .toList();
        return new Question(title, reason, bare, columns, SampleTable.EMPTY);
    }
}
