package dev.sluice.desktop.feature.failures.detail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.failure.FailureLog;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorExplanationTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            close is bad  | march.csv line 7: close is bad. Correct it. | close is bad                | Correct it.
            It is down.   | It is down. Replay later.                   | It is down.                 | Replay later.
            timeout       | The target had a timeout today              | The target had a timeout today | ''
            Queue         | Queue is full                               | Queue is full               | ''
            ECONNREFUSED  | ''                                          | ECONNREFUSED                | ''
            """)
    void splitsTheProblemFromTheAdviceOnlyIfTheDescriptionHasThatForm(
            String message, String description, String what, String advice) {
        assertThat(ErrorExplanation.of(new FailureLog.ErrorInfo(message, "", "", description)))
                .isEqualTo(new ErrorExplanation(what, advice));
    }
}
