package dev.sluice.runtime.target.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rule is tested as a function. Nothing is sent anywhere. */
class AddressPolicyTest {
    @ParameterizedTest
    @ValueSource(strings = {"169.254.169.254", "169.254.0.1", "::ffff:169.254.1.1", "fe80::1", "fd00:ec2::254"})
    void aHostWithAnyLinkLocalAddressIsRefused(String address) {
        assertThat(AddressPolicy.violation(
                        "far", List.of(InetAddress.getLoopbackAddress(), InetAddress.ofLiteral(address))))
                .hasValueSatisfying(problem -> assertThat(problem.message()).isEqualTo("far has a link-local address"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "10.0.0.1", "169.255.0.1", "::1", "2001:db8::1"})
    void otherAddressesAreAllowed(String address) {
        assertThat(AddressPolicy.violation("far", List.of(InetAddress.ofLiteral(address))))
                .isEmpty();
    }
}
