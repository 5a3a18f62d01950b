runtime: nodejs
description: DTS's limits, and the platform team's rules
