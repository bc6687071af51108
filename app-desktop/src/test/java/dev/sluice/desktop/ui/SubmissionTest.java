package dev.sluice.desktop.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ViewModelFixture;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SubmissionTest {
    private static final Callable<String> REFUSED = () -> {
        throw new IOException("The disk is full.");
    };

    private final ViewModelFixture fixture = new ViewModelFixture();
    private final Submission submission = new Submission(fixture.workspace());
    private final List<String> events = new ArrayList<>();

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void aSecondClickIsIgnored() {
        submission.send(() -> "once", events::add);
        submission.send(() -> "twice", events::add);
        fixture.runUntil(() -> !submission.busy.get());

        assertThat(events).containsExactly("once");
    }

    @Test
    void aRefusalKeepsTheFormOpenAndIsShownUntilTheNextAttempt() {
        submission.onAccepted(() -> events.add("closed"));
        submission.send(REFUSED, events::add);
        fixture.runUntil(() -> !submission.busy.get());
        assertThat(submission.message.get().text()).isEqualTo("The disk is full.");
        assertThat(events).isEmpty();

        submission.send(() -> "saved", events::add);
        assertThat(submission.message.get()).isNull();
        fixture.runUntil(() -> !submission.busy.get());
        assertThat(events).containsExactly("closed", "saved");
    }

    @Test
    void withAHeadlineARefusalBecomesANotice() {
        submission.send(REFUSED, "Nothing was saved", events::add);
        fixture.runUntil(() -> !submission.busy.get());

        assertThat(fixture.notices()).containsExactly("Nothing was saved: The disk is full.");
        assertThat(submission.message.get()).isNull();
    }
}
