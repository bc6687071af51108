package dev.sluice.domain.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;

class NamePatternTest {
    @Test
    void aGlobMatchesWholeNamesInAnyCaseAndEitherFormOfAccents() {
        assertThat(new NamePattern("orders-[0-9]?*.{csv,zip}"))
                .accepts("ORDERS-01.CSV", "orders-1a (2).zip")
                .rejects("orders-x1.csv", "orders-01.csv.bak", "orders-01xcsv", "my-orders-01.csv");
        assertThat(new NamePattern("März (a+b),[!x]*"))
                .accepts("MA\u0308RZ (A+B),1")
                .rejects("März (a+b),x");
    }

    @Test
    void aMalformedGlobIsRefused() {
        for (String glob : List.of("in/*.csv", "[a", "{a,b", "a}", "[z-a]", " ")) {
            assertThatIllegalArgumentException()
                    .as(glob)
                    .isThrownBy(() -> new NamePattern(glob))
                    .withMessageStartingWith("pattern ");
        }
    }
}
