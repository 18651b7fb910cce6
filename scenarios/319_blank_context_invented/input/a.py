import os
import re
limit = 1
