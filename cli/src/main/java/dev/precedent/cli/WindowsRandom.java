package dev.precedent.cli;

import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.Security;
import java.util.List;
import java.util.Map;

/** Makes Windows' own random number generator the default. Java's lists the network adapters for its seed, which crashes Wine 8. */
final class WindowsRandom extends Provider {
    private static final String TYPE = "SecureRandom";
    private static final String ALGORITHM = "Windows-PRNG";

    private WindowsRandom() {
        super("PrecedentRandom", "1", ALGORITHM);
        putService(new Service(this, TYPE, ALGORITHM, WindowsRandom.class.getName(), List.of(), Map.of()) {
            @Override
            public Object newInstance(Object parameter) throws NoSuchAlgorithmException {
                return Security.getProvider("SunMSCAPI")
                        .getService(TYPE, ALGORITHM)
                        .newInstance(parameter);
            }
        });
    }

    /** SunMSCAPI itself is not put first, since it would then also handle the keys of TLS. */
    static void makeDefault() {
        Security.insertProviderAt(new WindowsRandom(), 1);
    }
}
