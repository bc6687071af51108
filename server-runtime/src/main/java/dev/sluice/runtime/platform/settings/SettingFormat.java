package dev.sluice.runtime.platform.settings;

/** What the text of a setting must look like. */
enum SettingFormat {
    ANY("(?s).+", "text"),
    NAME("[A-Za-z0-9][\\w.-]*", "letters, digits, dots, hyphens or underscores"),
    ENVIRONMENT("[a-z0-9][a-z0-9-]{0,39}", "1 to 40 lower-case letters, digits or hyphens"),
    BUCKET("[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]", "a bucket name: 3 to 63 lower-case letters, digits, dots or hyphens"),
    HOST("[\\w.:-]+", "a host name or an IP address, such as 127.0.0.1"),
    DNS_NAME("[A-Za-z0-9]([A-Za-z0-9.-]*[A-Za-z0-9])?", "a host name, such as temporal.example.com"),
    HEADER("[!-~]+", "one word of printable ASCII, with no space or line break"),
    MASTER_KEY("\\s*\\p{XDigit}{64}\\s*", "64 hexadecimal digits, such as `openssl rand -hex 32` prints"),
    TOKEN("\\s*[\\w.~+/=-]{20,200}\\s*", "20 to 200 letters or digits, such as `openssl rand -hex 20` prints"),
    HOST_AND_PORT("[\\w.:\\[\\]-]+:\\d{1,5}", "a host and a port, such as temporal.example.com:7233"),
    HTTP_URL("https?://[\\w.:\\[\\]-]+/?", "an address with no path, such as https://s3.example.com:9000"),
    MONGO_URI("mongodb(\\+srv)?://\\S+", "a connection string, such as mongodb://db.example.com:27017"),
    BROKER_URL("[a-z+]+:\\S+", "a broker address, such as tcp://mq.example.com:61616");

    private final String pattern;
    private final String description;

    SettingFormat(String pattern, String description) {
        this.pattern = pattern;
        this.description = description;
    }

    boolean matches(String text) {
        return text.matches(pattern);
    }

    String description() {
        return description;
    }
}
