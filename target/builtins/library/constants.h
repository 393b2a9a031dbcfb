// Written by fit.py. Polynomials begin with their constant term.
// clang-format off
#if BITS == 32
#define SQRT_HALF 0x1.6a09e6p-1
#define INVERSE_PI 0x1.45f306p-2
#define LN10 0x1.26bb1cp+1
#define LOG2_10 0x1.a934fp+1
#define LOG_SQRT_2PI 0x1.d67f1cp-1
#define ERFC_CENTRE 0x1.8p+1
#define PI 0x1.921fb6p+1
#define PI_LO -0x1.777a5cp-24
#define LOG2_E 0x1.715476p+0
#define LOG2_E_LO 0x1.4ae0cp-26
#define LOG10_E 0x1.bcb7b2p-2
#define LOG10_E_LO -0x1.5b235ep-27
#define LN2 0x1.62e43p-1
#define LN2_HEAD 0x1.62ep-1
#define LN2_TAIL 0x1.0bfbe8p-15
#define LOG10_2 0x1.344136p-2
#define LOG10_2_HEAD 0x1.344p-2
#define LOG10_2_TAIL 0x1.3509f8p-18
#define ERFC_LIMIT 10.5
#define REDUCTION_LIMIT 0x1p+10
#define HALF_PI_PIECES 0x1.922p+0, -0x1.2afp-18, 0x1.0b48p-34, -0x1.ee59dap-50
#define QUARTER_PI_WORD (word)0xc90fdaa2u
#define TWO_OVER_PI_WORDS 0x0u, 0xa2f9836eu, 0x4e441529u, 0xfc2757d1u, \
  0xf534ddc0u, 0xdb629599u, 0x3c439041u, 0xfe5163abu
#define EXP_TERMS 0x1p-1, 0x1.5554dcp-3, 0x1.555518p-5, 0x1.120b7p-7, \
  0x1.6d1162p-10
#define LOG_TERMS 0x1.55555cp-1, 0x1.997c2ep-2, 0x1.2ee65p-2
#define LOG2_TERMS 0x1.ec709ep-1, 0x1.2777p-1, 0x1.a5c96ep-2, 0x1.58aaccp-2
#define SIN_TERMS -0x1.555552p-3, 0x1.110c26p-7, -0x1.9ac844p-13
#define COS_TERMS -0x1p-1, 0x1.55554cp-5, -0x1.6c0e04p-10, 0x1.9a6da6p-16
#define ASIN_TERMS 0x1.55555ep-3, 0x1.332732p-4, 0x1.70a6bcp-5, 0x1.b311d2p-6, \
  0x1.37fe16p-5
#define ATAN_TERMS -0x1.55554ep-2, 0x1.9992bp-3, -0x1.23fbfap-3, \
  0x1.bd0fbep-4, -0x1.48139ap-4, 0x1.90b4c4p-5, -0x1.481e44p-6, 0x1.fad23ap-9
#define ERF_TERMS 0x1.20dd74p+0, -0x1.81273ep-2, 0x1.ce2d1p-4, -0x1.b7fabap-6, \
  0x1.54127p-8, -0x1.a45088p-11, 0x1.4a569p-14
#define ERFC_TERMS 0x1.40c524p+0, -0x1.15c07p-3, -0x1.85a93p-5, 0x1.09808ap-3, \
  -0x1.e85588p-4, 0x1.181172p-4, -0x1.89258ap-6, 0x1.1f33dp-9, 0x1.1c7544p-9, \
  -0x1.91e34ap-13
#define GAMMA_TERMS 0x1.2788dp-1, -0x1.4fcf4p-1, -0x1.5817cp-5, 0x1.551274p-3, \
  -0x1.598a54p-5, -0x1.3b9e3ap-7, 0x1.d1d2d2p-8, -0x1.20bccap-10
#define STIRLING_TERMS 0x1.555554p-4, -0x1.6b5ea8p-9
#else
#define SQRT_HALF 0x1.6a09e667f3bcdp-1
#define INVERSE_PI 0x1.45f306dc9c883p-2
#define LN10 0x1.26bb1bbb55516p+1
#define LOG2_10 0x1.a934f0979a371p+1
#define LOG_SQRT_2PI 0x1.d67f1c864beb5p-1
#define ERFC_CENTRE 0x1.8p+1
#define PI 0x1.921fb54442d18p+1
#define PI_LO 0x1.1a62633145c07p-53
#define LOG2_E 0x1.71547652b82fep+0
#define LOG2_E_LO 0x1.777d0ffda0d24p-56
#define LOG10_E 0x1.bcb7b1526e50ep-2
#define LOG10_E_LO 0x1.95355baaafad3p-57
#define LOG2_SECOND 0x1.ec709dc3a03fdp-1
#define LOG2_SECOND_LO 0x1.d27f05548af0cp-55
#define LN2 0x1.62e42fefa39efp-1
#define LN2_HEAD 0x1.62e42fefa38p-1
#define LN2_TAIL 0x1.ef35793c7673p-45
#define LOG10_2 0x1.34413509f79ffp-2
#define LOG10_2_HEAD 0x1.34413509f78p-2
#define LOG10_2_TAIL 0x1.fef311f12b358p-46
#define ERFC_LIMIT 28.0
#define REDUCTION_LIMIT 0x1p+20
#define HALF_PI_PIECES 0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2ep-69, \
  0x1.b839a252049c1p-104
#define QUARTER_PI_WORD (word)0xc90fdaa22168c234u
#define TWO_OVER_PI_WORDS 0x0u, 0xa2f9836e4e441529u, 0xfc2757d1f534ddc0u, \
  0xdb6295993c439041u, 0xfe5163abdebbc561u, 0xb7246e3a424dd2e0u, \
  0x6492eea09d1921cu, 0xfe1deb1cb129a73eu, 0xe88235f52ebb4484u, \
  0xe99c7026b45f7e41u, 0x3991d639835339f4u, 0x9c845f8bbdf9283bu, \
  0x1ff897ffde05980fu, 0xef2f118b5a0a6d1fu, 0x6d367ecf27cb09b7u, \
  0x4f463f669e5fea2du, 0x7527bac7ebe5f17bu, 0x3d0739f78a5292eau, \
  0x6bfb5fb11f8d5d08u, 0x56033046fc7b6babu
#define EXP_TERMS 0x1p-1, 0x1.5555555555557p-3, 0x1.5555555555556p-5, \
  0x1.11111111100dbp-7, 0x1.6c16c16c162adp-10, 0x1.a01a01abe85a3p-13, \
  0x1.a01a01a6e8d86p-16, 0x1.71de023071ed7p-19, 0x1.27e4db38b0364p-22, \
  0x1.af4debdc8ac0fp-26, 0x1.1f735452d6fe2p-29
#define LOG_TERMS 0x1.5555555555558p-1, 0x1.99999999952d8p-2, \
  0x1.2492492df26cep-2, 0x1.c71c62e40b94ep-3, 0x1.7462b5152e8a6p-3, \
  0x1.39fe52a20dc69p-3, 0x1.2b58f4c8d5f63p-3
#define LOG2_TERMS 0x1.2776c50ef9bfep-1, 0x1.a61762a7adfa8p-2, \
  0x1.484b13d79c3bcp-2, 0x1.0c9a84bf502d5p-2, 0x1.c68f2f021b956p-3, \
  0x1.89fed26ce8ca2p-3, 0x1.59e089a31e6d8p-3, 0x1.5a609dead895ep-3
#define SIN_TERMS -0x1.5555555555555p-3, 0x1.1111111110babp-7, \
  -0x1.a01a019e81f4bp-13, 0x1.71de379452125p-19, -0x1.ae6008b321baep-26, \
  0x1.5e0a44fa8765ap-33
#define COS_TERMS -0x1p-1, 0x1.5555555555551p-5, -0x1.6c16c16c15d65p-10, \
  0x1.a01a019ddecc7p-16, -0x1.27e4f8e28e77ap-22, 0x1.1eea7d7fdda42p-29, \
  -0x1.8ff8dbbfce55dp-37
#define ASIN_TERMS 0x1.5555555555556p-3, 0x1.3333333332ecap-4, \
  0x1.6db6db6e31f13p-5, 0x1.f1c71c1db0623p-6, 0x1.6e8bb1c8209a2p-6, \
  0x1.1c4d35cf95421p-6, 0x1.c9cf07674736ap-7, 0x1.782651caa6547p-7, \
  0x1.52420b04b37bep-7, 0x1.65a9c4dfcf8b1p-8, 0x1.1d189408314efp-6, \
  -0x1.e6aaa8a0a04cep-7, 0x1.d72b2bc8155f8p-6
#define ATAN_TERMS -0x1.5555555555555p-2, 0x1.999999999962p-3, \
  -0x1.24924924753ecp-3, 0x1.c71c71bb00a6cp-4, -0x1.745d15ee35819p-4, \
  0x1.3b1399d1dcdc7p-4, -0x1.110fff599e4d2p-4, 0x1.e1d0239d392a6p-5, \
  -0x1.aebbb1647a168p-5, 0x1.841dcf603a209p-5, -0x1.5d02278205cc7p-5, \
  0x1.3328700bb8169p-5, -0x1.00390504e9f2fp-5, 0x1.843f4bca23368p-6, \
  -0x1.fd0e4de8fed8fp-7, 0x1.123baedb61abcp-7, -0x1.ca3677db66677p-9, \
  0x1.1325b2f8964bdp-10, -0x1.a359b96a4eee2p-13, 0x1.2f07811f9f6e7p-16
#define ERF_TERMS 0x1.20dd750429b6dp+0, -0x1.812746b0379c1p-2, \
  0x1.ce2f21a040f66p-4, -0x1.b82ce31203772p-6, 0x1.565bccfa44156p-8, \
  -0x1.c02db0665e53dp-11, 0x1.f9a2be4f731a1p-14, -0x1.f4ca838adb73bp-17, \
  0x1.b981d78881a5dp-20, -0x1.5c131500d3f88p-23, 0x1.d76af6ca49787p-27, \
  -0x1.ac9585a44fe29p-31
#define ERFC_TERMS 0x1.40c522d7e4987p+0, -0x1.15c084bb9e8e1p-3, \
  -0x1.85a15c58aa329p-5, 0x1.098366a5b3edep-3, -0x1.e88b803a4d595p-4, \
  0x1.17ca2878119f3p-4, -0x1.8574c40a830e2p-6, 0x1.4b884e066d362p-9, \
  0x1.ef1bdc6efed7fp-10, -0x1.98db49041c172p-11, -0x1.b9121fd0aeb38p-14, \
  0x1.065993bc8af2p-13, 0x1.4c0f968c52733p-18, -0x1.512adc37966c1p-16, \
  -0x1.8691134c8d19fp-21, 0x1.d0f64807121cp-19, 0x1.76a136ce8ebbfp-22, \
  -0x1.44f9c9feb0857p-21, -0x1.198e4d1d382f5p-23, 0x1.8b818e4809a28p-24, \
  0x1.1b336940afad7p-25, -0x1.266e8bf07112fp-27, -0x1.2354ce0e14f4ep-28
#define GAMMA_TERMS 0x1.2788cfc6fb619p-1, -0x1.4fcf4026afa2bp-1, \
  -0x1.5815e8fa2705p-5, 0x1.5512320b439cp-3, -0x1.59af103c33b5p-5, \
  -0x1.3b4af28381229p-7, 0x1.d919c52782442p-8, -0x1.31711368208b2p-10, \
  -0x1.c364fd589fe45p-13, 0x1.0c8aa7c5fbafdp-13, -0x1.51cee0a03707ep-16, \
  -0x1.5027feb068cb1p-20, 0x1.30413ac88baa8p-20, -0x1.af68241485bb5p-23, \
  0x1.58baee3f8eb85p-28
#define STIRLING_TERMS 0x1.5555555555551p-4, -0x1.6c16c16b2f031p-9, \
  0x1.a019f14ac1bd9p-11, -0x1.37f9a4c0a7bp-11, 0x1.a87f5ee3c49ebp-11
#endif
