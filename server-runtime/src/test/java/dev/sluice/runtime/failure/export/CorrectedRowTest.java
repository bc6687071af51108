package dev.sluice.runtime.failure.export;

import static dev.sluice.runtime.testkit.FailingProject.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.runtime.work.Message;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CorrectedRowTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"v": 1}                      | {"v": "2.50"}        | {"v":2.50}
            {"v": 1}                      | {"v": "two"}         | {"v":"two"}
            {"v": 1}                      | {"v": ""}            | {"v":null}
            {"v": true}                   | {"v": "FALSE"}       | {"v":false}
            {"v": true}                   | {"v": "TRUE"}        | {"v":true}
            {"v": "1x"}                   | {"v": "12"}          | {"v":"12"}
            {"v": " a "}                  | {"v": "a"}           | {"v":"a"}
            {"v": "=a"}                   | {"v": "'=b"}         | {"v":"=b"}
            {"v": "a"}                    | {"v": "'tis"}        | {"v":"'tis"}
            {"v": {"a": 1}}               | {"v": "{\\"a\\": 2}"} | {"v":{"a":2}}
            {"v": "007"}                  | {"v": "7"}           | {"v":"007"}
            {"v": 1234567890123456789}    | {"v": "1.23457E+18"} | {"v":1234567890123456789}
            {"v": 1234567890123456789}    | {"v": "1234567890123450000"} | {"v":1234567890123456789}
            {"v": 1234567890123456789}    | {"v": "1234567890123456780"} | {"v":1234567890123456780}
            {"v": 1, "gone": 2}           | {"v": "1", "new": "x", "blank": ""} | {"v":1,"new":"x"}
            {"Close Price": 1}            | {"close_price": "1"} | {"close_price":1}
            """)
    void onlyWhatAPersonChangedIsTakenFromTheFile(String original, String row, String expected) {
        var log = new FailureLog(
                Instant.EPOCH,
                "o",
                "p",
                "l",
                "m",
                json(original),
                json(original),
                new FailureLog.ErrorInfo("", "", "", ""),
                null,
                null);

        Message message = new CorrectedRow(log, log.originalInput()).apply((ObjectNode) json(row));

        assertThat(((Message.Parsed) message.content()).record().toString()).isEqualTo(expected);
        assertThat(message.content().original()).isEqualTo(json(original));
    }
}
