# The numbers in the rules, other than each alert's own threshold and `for`. The chart sets them as `alerts.settings`.
staleSeconds: 300
youngHold: 18m
expectedFor: 1d
retiredClusters: none
runtimeLostFor: 6h
restartsWhileBlind: 3
flapChanges: 3
flapWindow: 30m
widespreadSeconds: 900
togetherSeconds: 900
startTarget: 0.99
fastBurn: 14.4
slowBurn: 6
maxAlerts: 200
maxAlertsPerTenant: 100
